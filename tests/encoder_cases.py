"""Folders with each of sentence-transformers' settings, and that library's vectors for them.

`python tests/encoder_cases.py` records the vectors again; it needs sentence-transformers.
"""

import json
import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

RECORDED = Path(__file__).with_suffix(".json")
PACKAGE = "sentence_transformers.models"
KEPT = 6  # numbers of each vector
TEXTS = ["a Sofa", "leather couch, three seats", "大米", "red steel gates and posts " * 120]

POOLING, TEXT = "1_Pooling/config.json", "sentence_bert_config.json"
MODEL, DENSE = "config_sentence_transformers.json", "2_Dense/config.json"
WIDE = {"word_embedding_dimension": 384}
NARROWING = {"in_features": 384, "out_features": 16}
CASES = {
    "mean": {},
    "first": {POOLING: WIDE | {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}},
    "max": {POOLING: WIDE | {"pooling_mode_max_tokens": True}},
    "last": {POOLING: WIDE | {"pooling_mode": "lasttoken"}},
    "short": {TEXT: {"max_seq_length": 6}},
    "the tokenizer's length": {TEXT: {}},
    "prompt": {MODEL: {"prompts": {"query": "query: "}, "default_prompt_name": "query"}},
    "unused prompt": {MODEL: {"prompts": {"query": "query: "}, "default_prompt_name": None}},
    "fewer dimensions": {MODEL: {"truncate_dim": 32}},
    "dense": {DENSE: NARROWING | {"activation_function": "torch.nn.modules.activation.Tanh"}},
    "linear": {DENSE: NARROWING | {"activation_function": "torch.nn.modules.linear.Identity"}},
}


def make_folder(folder, weights, settings):
    """Write settings beside links to the tokenizer and the weights of another folder."""
    kinds = ["Transformer", "Pooling", *["Dense"] * (DENSE in settings), "Normalize"]
    modules = [
        {"name": str(at), "path": f"{at}_{kind}" * bool(at), "type": f"{PACKAGE}.{kind}"}
        for at, kind in enumerate(kinds)
    ]
    usual = {"modules.json": modules, POOLING: WIDE, TEXT: {"max_seq_length": 256}}
    for name, content in (usual | settings).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    for name in (
        "tokenizer.json",
        "tokenizer_config.json",
        "config.json",
        "model.safetensors",
        "onnx",
    ):
        if (weights / name).exists():
            (folder / name).symlink_to(weights / name)
    if DENSE in settings:
        waves = np.sin(np.arange(16 * 384) ** 2).astype(np.float32).reshape(16, 384) / 10
        layer = {"linear.weight": waves, "linear.bias": waves[:, 1].copy()}
        save_file(layer, folder / "2_Dense/model.safetensors")
    return folder


if __name__ == "__main__":
    from huggingface_hub import snapshot_download
    from sentence_transformers import SentenceTransformer

    name = "sentence-transformers/all-MiniLM-L6-v2"
    weights = Path(snapshot_download(name, allow_patterns=["*.json", "model.safetensors"]))
    lines = []
    for case, settings in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            model = SentenceTransformer(str(make_folder(Path(folder), weights, settings)))
            vectors = model.encode(TEXTS, normalize_embeddings=True)[:, :KEPT]
        lines.append(f"{json.dumps(case)}: {vectors.astype(float).round(6).tolist()}")
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
