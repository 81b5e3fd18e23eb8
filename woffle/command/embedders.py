"""The embedder that `--model` names."""

import os
from collections.abc import Callable

from woffle._core.texts import Texts
from woffle._core.vectors import Floats
from woffle.embedding.encoders import transformer
from woffle.embedding.pooling import embed


def embedder(model: str | None) -> Callable[[Texts], Floats]:
    """Open a sentence encoder's folder, a fastText file, or for None the bundled model."""
    is_folder = model is not None and os.path.isdir(os.path.expanduser(model))
    chosen = transformer(model=model) if is_folder else embed(model=model)
    chosen([])  # so that a bad model fails before the long work
    return chosen
