"""What a sentence encoder's folder holds, read as sentence-transformers reads it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from toolz import merge

from woffle._core.extras import require
from woffle._core.vectors import Floats, unit

Layer = Callable[[Floats], Floats]

GRAPHS = ("onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
LONGEST = 512  # tokens, where the folder sets no limit of its own

POOLINGS: dict[str, Layer] = {
    "mean": lambda states: states.mean(axis=1),
    "first": lambda states: states[:, 0],
    "last": lambda states: states[:, -1],
    "max": lambda states: states.max(axis=1),
}
_MODES = {"mean": "mean", "cls": "first", "lasttoken": "last", "max": "max"}
_ACTIVATIONS: dict[str, Layer] = {"Tanh": np.tanh, "Identity": np.asarray}


class Declared(NamedTuple):
    """How a folder says that its graph is to be used."""

    prefix: str
    lower_case: bool
    longest: int | None  # tokens
    pooling: str
    pools_prefix: bool
    layers: list[Layer]  # what follows the pooling


def read_declared(folder: Path) -> Declared:
    """Read a folder's settings, refusing any that would not be followed."""
    model = _settings(folder / "config_sentence_transformers.json")
    text = _settings(folder / "sentence_bert_config.json")
    modules = [
        (module["type"].rpartition(".")[2], folder / module["path"])
        for module in _settings(folder / "modules.json")
    ]
    pooled = merge(_read(path / "config.json") for kind, path in modules if kind == "Pooling")
    layers = [
        _layer(kind, path) for kind, path in modules if kind not in ("Transformer", "Pooling")
    ]
    return Declared(
        prefix=model.get("prompts", {}).get(model.get("default_prompt_name")) or "",
        lower_case=text.get("do_lower_case", False),
        longest=text.get("max_seq_length") or (_tokenizer_limit(folder) if modules else None),
        pooling=_pooling(pooled),
        pools_prefix=pooled.get("include_prompt", True),
        layers=[*layers, lambda vectors: vectors[:, : model.get("truncate_dim")]],
    )


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _settings(path: Path) -> Any:
    return _read(path) if path.exists() else {}


def _tokenizer_limit(folder: Path) -> int:
    claimed = _settings(folder / "tokenizer_config.json").get("model_max_length", LONGEST)
    positions = _settings(folder / "config.json").get("max_position_embeddings", LONGEST)
    return int(min(claimed, positions))


def _pooling(settings: dict[str, Any]) -> str:
    """Name the pooling, which older folders give as a flag for each mode.

    >>> _pooling({"pooling_mode": "cls"}), _pooling({"pooling_mode_max_tokens": True})
    ('first', 'max')
    """
    flags = [key for key, on in settings.items() if on and key.startswith("pooling_mode_")]
    flagged = [
        f.removeprefix("pooling_mode_").removesuffix("s").removesuffix("_token") for f in flags
    ]
    mode = " and ".join(np.atleast_1d(settings.get("pooling_mode") or flagged or "mean"))
    if mode not in _MODES:
        raise NotImplementedError(f"pooling by {mode}")
    return _MODES[mode]


def _layer(kind: str, path: Path) -> Layer:
    if kind not in ("Dense", "Normalize"):
        raise NotImplementedError(f"a {kind} module")
    return _dense(path) if kind == "Dense" else unit


def _dense(path: Path) -> Layer:
    settings = _read(path / "config.json")
    activation = settings.get("activation_function", "Tanh").rpartition(".")[2]
    on_tokens = settings.get("module_input_name") not in (None, "sentence_embedding")
    if activation not in _ACTIVATIONS or on_tokens or settings.get("use_residual"):
        raise NotImplementedError(f"a Dense module with the settings {settings}")
    if not (path / "model.safetensors").exists():
        raise NotImplementedError("a Dense module whose weights are not in model.safetensors")
    weights = require("safetensors.numpy", "onnx").load_file(path / "model.safetensors")
    matrix, bias = weights["linear.weight"].T, weights.get("linear.bias", 0)
    return lambda vectors: _ACTIVATIONS[activation](vectors @ matrix + bias)
