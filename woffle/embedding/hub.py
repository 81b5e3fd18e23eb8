"""Fetching a sentence encoder from the Hugging Face hub."""

import re
from contextlib import suppress
from pathlib import Path

from woffle._core.extras import require
from woffle.embedding.encoder_folders import GRAPHS, TOKENIZER

EXAMPLE = 'hub="Xenova/all-MiniLM-L6-v2"'


def fetch(name: str) -> Path:
    """Give a model's folder in the hub's cache, using the network only if it is not all there."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(name)):
        raise ValueError(f"hub is {name!r}; name a model, as in {EXAMPLE}, or pass model=FOLDER")
    hub, errors = require("huggingface_hub", "onnx"), require("huggingface_hub.errors", "onnx")
    with suppress(errors.CachedRepoTreeNotFoundError, errors.LocalEntryNotFoundError):
        if files := needed([file.path for file in hub.get_cached_repo_tree(name)]):
            return Path(hub.snapshot_download(name, allow_patterns=files, local_files_only=True))
    try:
        with require("huggingface_hub.utils", "onnx").disable_progress_bars():
            if files := needed(hub.list_repo_files(name)):
                return Path(hub.snapshot_download(name, allow_patterns=files))
    except Exception as error:  # the hub and its HTTP client share no narrower class
        raise OSError(
            f"cannot fetch {name} from the Hugging Face hub; "
            f"check the name and the connection, or pass model=FOLDER ({error})"
        ) from error
    raise FileNotFoundError(
        f"{name} is on the hub, but without {GRAPHS[0]} and {TOKENIZER}; "
        "name a model that has them, or export this one to ONNX and pass model=FOLDER"
    )


def needed(files: list[str]) -> list[str]:
    """Pick one graph, its weights and the settings from a model's files; none if it has no graph.

    >>> needed(["tokenizer.json", "model.safetensors", "onnx/model.onnx", "onnx/model.onnx_data"])
    ['tokenizer.json', 'onnx/model.onnx', 'onnx/model.onnx_data']
    """
    graph = next((name for name in GRAPHS if name in files), None)
    if graph is None or TOKENIZER not in files:
        return []
    wanted = re.compile(rf"{graph}.*|[^/]*\.json|\d+_\w+/(config\.json|model\.safetensors)")
    return list(filter(wanted.fullmatch, files))
