"""Sentence encoders, run through ONNX."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from toolz import groupby, partition_all

from woffle._core.extras import require
from woffle._core.files import version_of
from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import Floats, unit
from woffle.embedding.encoder_folders import (
    GRAPHS,
    LONGEST,
    POOLINGS,
    TOKENIZER,
    Declared,
    read_declared,
)
from woffle.embedding.hub import EXAMPLE, fetch
from woffle.stage import pipe, stage

Pooling = Literal["mean", "first", "last", "max"]

BATCH_TOKENS = 1024  # more is a little quicker, and takes more memory
NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"


class _Loaded(NamedTuple):
    declared: Declared
    tokenizer: Any
    session: Any

    def tokens(self, texts: list[str]) -> list[list[int]]:
        cased = map(str.lower, texts) if self.declared.lower_case else texts
        readable = [text.encode(errors="replace").decode() for text in cased]  # no lone surrogates
        return [encoding.ids for encoding in self.tokenizer.encode_batch(readable)]

    def encode(self, tokens: list[list[int]], pooling: str) -> Floats:
        """Run one batch of texts that are equally long, so that no padding is needed."""
        ids = np.array(tokens, np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        inputs = {given.name: feed[given.name] for given in self.session.get_inputs()}
        states = self.session.run(None, inputs)[0]
        if states.ndim != 3:
            raise ValueError("the model gives no vector for each token; pass a sentence encoder")
        return unit(pipe(states, POOLINGS[pooling], *self.declared.layers))


def _folder(model: FilePath | None, hub: str | None) -> Path:
    if hub is not None and model is None:
        return fetch(hub)
    if hub is not None or model is None:
        raise ValueError(f"transformer needs one encoder: model=FOLDER, or {EXAMPLE} to download")
    folder = Path(model).expanduser().resolve()
    if not folder.is_dir():
        raise FileNotFoundError(f"there is no folder {folder}; to download, name it: {EXAMPLE}")
    return folder


def _runtime() -> Any:
    """Import ONNX Runtime, which otherwise reports to Microsoft before its API can stop it."""
    if NO_TELEMETRY in os.environ:
        return require("onnxruntime", "onnx")
    os.environ[NO_TELEMETRY] = "1"
    try:
        return require("onnxruntime", "onnx")
    finally:
        os.environ.pop(NO_TELEMETRY, None)


def _tokenizer(path: Path, longest: int | None) -> Any:
    """Open a tokenizer that cuts and does not pad, in a way that tokenizers 0.x and 1.x share."""
    settings = json.loads(path.read_bytes())
    usual = {"max_length": LONGEST, "direction": "Right", "strategy": "LongestFirst", "stride": 0}
    cut = (settings.get("truncation") or usual) | ({"max_length": longest} if longest else {})
    edited = json.dumps(settings | {"padding": None, "truncation": cut})
    tokenizer = require("tokenizers", "onnx").Tokenizer.from_str(edited)
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@lru_cache(maxsize=2)
def _load(folder: Path, _version: object) -> _Loaded:
    graph = next((folder / name for name in GRAPHS if (folder / name).is_file()), None)
    if graph is None or not (folder / TOKENIZER).is_file():
        raise FileNotFoundError(f"{folder} must hold {TOKENIZER}, and {' or '.join(GRAPHS)}")
    try:
        declared = read_declared(folder)
        tokenizer = _tokenizer(folder / TOKENIZER, declared.longest)
        session = _runtime().InferenceSession(graph, providers=["CPUExecutionProvider"])
    except NotImplementedError as error:
        remedy = "pass sentence-transformers' own `encode` as the embedder"
        raise ValueError(f"{folder} needs {error}, which woffle does not run; {remedy}") from None
    except ModuleNotFoundError:
        raise
    except Exception as error:  # neither library has a narrower class
        raise ValueError(f"cannot load the encoder in {folder}; fetch it again ({error})") from None
    return _Loaded(declared, tokenizer, session)


@stage
def transformer(
    texts: Texts,
    /,
    model: FilePath | None = None,
    *,
    hub: str | None = None,
    pooling: Pooling | None = None,
    prefix: str | None = None,
) -> Floats:
    """Embed with the ONNX sentence encoder in a `model` folder, or one named on the `hub`.

    Rows have length 1, or 0 for a blank text. `pooling` and `prefix` replace the folder's own.

    >>> transformer(model="e5-small-v2", prefix="query: ")
    transformer(model='e5-small-v2', prefix='query: ')
    """
    if pooling not in (None, *POOLINGS):
        raise ValueError(f"pooling is {pooling!r}; it must be one of {', '.join(POOLINGS)}")
    unique, rows = distinct(as_texts(texts))
    folder = _folder(model, hub)
    loaded = _load(folder, version_of(*sorted([*folder.glob("*"), *folder.glob("*/*")])))
    chosen = pooling or loaded.declared.pooling
    prefix = loaded.declared.prefix if prefix is None else prefix
    if prefix and not loaded.declared.pools_prefix:
        raise ValueError(f'{folder} pools without its prefix, and woffle cannot; pass prefix=""')
    tokens = loaded.tokens([prefix + text for text in unique])
    width = loaded.encode(loaded.tokens(["a"]), chosen).shape[1]
    vectors = np.zeros((len(unique), width), np.float32)
    written = [row for row, text in enumerate(unique) if text.strip() and tokens[row]]
    for length, alike in groupby(lambda row: len(tokens[row]), written).items():
        for batch in partition_all(max(1, BATCH_TOKENS // length), alike):
            vectors[list(batch)] = loaded.encode([tokens[row] for row in batch], chosen)
    return vectors[rows]
