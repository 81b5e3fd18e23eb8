"""Sentence encoders, run through ONNX."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from toolz import groupby, partition_all

from woffle._core.extras import require
from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import Floats, unit
from woffle.stage import stage

Pooling = Literal["mean", "first"]

BATCH_TOKENS = 1024  # more is a little quicker, and takes more memory
LONGEST = 512  # tokens, where the tokenizer sets no limit of its own
GRAPHS = ("onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
EXAMPLE = 'hub="Xenova/all-MiniLM-L6-v2"'


@lru_cache(maxsize=2)
def _download(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(name)):
        raise ValueError(f"hub is {name!r}; name a model, as in {EXAMPLE}, or pass model=FOLDER")
    hub = require("huggingface_hub", "onnx")
    try:
        with require("huggingface_hub.utils", "onnx").disable_progress_bars():
            files = [hub.hf_hub_download(name, file) for file in (GRAPHS[0], TOKENIZER)]
    except Exception as error:
        raise OSError(
            f"cannot fetch {GRAPHS[0]} and {TOKENIZER} of {name} from the Hugging Face hub; "
            f"check the name and the connection, or pass model=FOLDER ({error})"
        ) from error
    return Path(files[-1]).parent


def _folder(model: FilePath | None, hub: str | None) -> Path:
    if hub is not None and model is None:
        return _download(hub)
    if hub is not None or model is None:
        raise ValueError(f"transformer needs one encoder: model=FOLDER, or {EXAMPLE} to download")
    folder = Path(model).expanduser().resolve()
    if not folder.is_dir():
        raise FileNotFoundError(f"there is no folder {folder}; to download, name it: {EXAMPLE}")
    return folder


@lru_cache(maxsize=2)
def _load(folder: Path) -> tuple[Any, Any]:
    """Open a folder's tokenizer and graph."""
    graph = next((folder / name for name in GRAPHS if (folder / name).is_file()), None)
    if graph is None or not (folder / TOKENIZER).is_file():
        raise FileNotFoundError(f"{folder} must hold {TOKENIZER}, and {' or '.join(GRAPHS)}")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or importing it reports to Microsoft
    runtime, tokenizers = require("onnxruntime", "onnx"), require("tokenizers", "onnx")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
        session = runtime.InferenceSession(graph, providers=["CPUExecutionProvider"])
    except Exception as error:  # neither library has a narrower class
        raise ValueError(f"cannot load the encoder in {folder}; fetch it again ({error})") from None
    tokenizer.padding = None
    tokenizer.truncation = tokenizer.truncation or tokenizers.Truncation(LONGEST)
    return tokenizer.compile(), session


def _encode(session: Any, tokens: list[list[int]], pooling: Pooling) -> Floats:
    """Run one batch of texts that are equally long, so that no padding is needed."""
    ids = np.array(tokens, np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    states = session.run(None, {given.name: feed[given.name] for given in session.get_inputs()})[0]
    if states.ndim != 3:
        raise ValueError("the model gives no vector for each token; pass a sentence encoder")
    return unit(states.mean(axis=1) if pooling == "mean" else states[:, 0])


@stage
def transformer(
    texts: Texts,
    /,
    model: FilePath | None = None,
    *,
    hub: str | None = None,
    pooling: Pooling = "mean",
) -> Floats:
    """Embed with the ONNX sentence encoder in a `model` folder, or one named on the `hub`.

    Rows have length 1, or 0 for a blank text. BGE's encoders need `pooling="first"`.

    >>> transformer(hub="Xenova/all-MiniLM-L6-v2")
    transformer(hub='Xenova/all-MiniLM-L6-v2')
    """
    if pooling not in ("mean", "first"):
        raise ValueError(f"pooling is {pooling!r}; it must be 'mean' or 'first'")
    unique, rows = distinct(as_texts(texts))
    tokenizer, session = _load(_folder(model, hub))
    readable = [text.encode(errors="replace").decode() for text in unique]  # no lone surrogates
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(readable)]
    width = _encode(session, [tokenizer.encode("a").ids], pooling).shape[1]
    vectors = np.zeros((len(unique), width), np.float32)
    written = [row for row, text in enumerate(unique) if text.strip() and tokens[row]]
    for length, alike in groupby(lambda row: len(tokens[row]), written).items():
        for batch in partition_all(max(1, BATCH_TOKENS // length), alike):
            vectors[list(batch)] = _encode(session, [tokens[row] for row in batch], pooling)
    return vectors[rows]
