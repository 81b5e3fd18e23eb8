"""The embedder that `--model` names."""

import os
from collections.abc import Callable

from woffle._core.texts import Texts
from woffle._core.vectors import Floats
from woffle.embedding.encoders import transformer
from woffle.embedding.pooling import embed


def embedder(model: str | None) -> Callable[[Texts], Floats] | None:
    """Open a sentence encoder's folder or a fastText file, if one is named."""
    if model is None:
        return None
    is_folder = os.path.isdir(os.path.expanduser(model))
    chosen = transformer(model=model) if is_folder else embed(model=model)
    chosen([])  # so that a bad model fails before the long work
    return chosen
