"""The sentence encoders whose vectors the bundled model imitates."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

TEACHERS = ("sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/all-mpnet-base-v2")


def encode(name: str, texts: list[str], cache: Path) -> torch.Tensor:
    """Give one teacher's unit vectors, from `cache` if it has seen these texts."""
    digest = hashlib.sha256("\n".join([name, *texts]).encode()).hexdigest()[:12]
    path = cache / f"{Path(name).name}-{digest}.npy"
    if not path.exists():
        model = SentenceTransformer(name, model_kwargs={"dtype": torch.bfloat16})
        lengths = [len(ids) for ids in model.tokenizer(texts)["input_ids"]]
        vectors = np.empty((len(texts), model.get_embedding_dimension()), np.float16)
        for batch in np.array_split(np.argsort(lengths, kind="stable"), len(texts) // 256):
            vectors[batch] = model.encode([texts[i] for i in batch], batch_size=len(batch))
        np.save(path, vectors)
    return torch.from_numpy(np.load(path)).float()


def targets(texts: list[str], dimensions: int, cache: Path) -> torch.Tensor:
    """Join the teachers' vectors, centre them and keep their first principal components."""
    joined = torch.cat([encode(name, texts, cache) for name in TEACHERS], dim=1)
    joined -= joined.mean(dim=0)
    axes = torch.linalg.eigh(joined.T @ joined).eigenvectors.flip(1)[:, :dimensions]
    return torch.nn.functional.normalize(joined @ axes)
