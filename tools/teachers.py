"""The sentence encoders whose vectors the bundled model imitates."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from bags import Bags
from sentence_transformers import SentenceTransformer
from torch.nn.functional import embedding_bag, normalize

QUICK = "sentence-transformers/all-MiniLM-L6-v2"
SLOW = "sentence-transformers/all-mpnet-base-v2"  # five times the cost
SHARD = 10_000  # texts in each file of the cache, and the most that an interruption loses


def fill(name: str, texts: list[str], folder: Path) -> None:
    """Write a teacher's unit vectors for these texts into `folder`, in batches of like length."""
    model = SentenceTransformer(name, model_kwargs={"dtype": torch.bfloat16})
    lengths = [len(ids) for ids in model.tokenizer(texts)["input_ids"]]
    order = np.argsort(lengths, kind="stable")
    for start in range(0, len(texts), SHARD):
        shard = [texts[i] for i in order[start : start + SHARD]]
        batches = (shard[at : at + 128] for at in range(0, len(shard), 128))
        vectors = np.vstack([model.encode(batch, batch_size=len(batch)) for batch in batches])
        lines = "\n".join(shard)
        path = folder / f"{hashlib.sha256(lines.encode()).hexdigest()[:12]}.part"
        torch.save((lines, torch.from_numpy(vectors).half()), path)
        path.rename(path.with_suffix(".pt"))


def encode(name: str, texts: list[str], cache: Path) -> torch.Tensor:
    """Give one teacher's unit vectors, and ask it only about texts that `cache` lacks."""
    folder = cache / Path(name).name
    folder.mkdir(parents=True, exist_ok=True)
    shards = [torch.load(path, mmap=True) for path in sorted(folder.glob("*.pt"))]
    cached = (text for lines, _ in shards for text in lines.split("\n"))
    row = {text: n for n, text in enumerate(cached)}
    if missing := [text for text in dict.fromkeys(texts) if text not in row]:
        fill(name, missing, folder)
        return encode(name, texts, cache)
    return torch.cat([vectors for _, vectors in shards])[[row[text] for text in texts]].float()


def guessed(texts: list[str], quick: torch.Tensor, slow: torch.Tensor) -> torch.Tensor:
    """Extend the slow teacher's vectors, which it gave for the first texts, to all of them.

    A ridge regression learns them from the quick teacher's vectors and those of each text's words.
    """
    row = {text: n for n, text in enumerate(texts[: len(slow)])}
    known = Bags([[row[word] for word in text.split() if word in row] for text in texts])

    def clues(chosen: torch.Tensor) -> torch.Tensor:
        rows, starts = known.take(chosen)
        return torch.cat([quick[chosen], normalize(embedding_bag(rows, slow, starts))], dim=1)

    phrases = torch.tensor([n for text, n in row.items() if " " in text])
    given = clues(phrases)
    weights = torch.linalg.solve(
        given.T @ given + torch.eye(given.shape[1]), given.T @ slow[phrases]
    )
    others = torch.arange(len(slow), len(texts)).split(SHARD)
    return torch.cat([slow, *(normalize(clues(chosen) @ weights) for chosen in others)])


def targets(
    texts: list[str], read: int, typical: torch.Tensor, dimensions: int, cache: Path
) -> torch.Tensor:
    """Join the teachers' vectors, centre them and keep the `typical` texts' principal components.

    The slow teacher reads only the first `read` texts.
    """
    quick = encode(QUICK, texts, cache)
    slow = guessed(texts, quick, encode(SLOW, texts[:read], cache))
    spread = torch.cat([quick[typical], slow[typical]], dim=1).T.cov()
    axes = torch.linalg.eigh(spread).eigenvectors.flip(1)[:, :dimensions]
    points = quick @ axes[: quick.shape[1]] + slow @ axes[quick.shape[1] :]
    return normalize(points - points.mean(dim=0))
