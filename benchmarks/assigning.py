"""Score `assign` on the evaluation samples: fit on a random half, and place the other half."""

import argparse
import random
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from sets import read, samples
from sklearn.metrics import adjusted_mutual_info_score
from tabulating import table

import woffle


def nonsense(count: int = 300) -> list[str]:
    rng = random.Random(0)
    return ["".join(rng.choices(ascii_lowercase, k=rng.randint(5, 9))) for _ in range(count)]


def figures(path: Path, unrelated: list[str]) -> dict[str, float]:
    """Score the fitted half's best tier. Each half is fitted in turn, so that luck evens out."""
    texts, typed, gold = (np.array(read(path, c), object) for c in ("text", "typed", "gold"))
    halves, lines = np.array_split(np.random.default_rng(0).permutation(len(texts)), 2), []
    for fitted, new in (halves, halves[::-1]):
        tree = woffle.hierarchy(texts[fitted])
        scores = [adjusted_mutual_info_score(gold[fitted], tier) for tier in tree.tiers[1:]]
        tier = 1 + np.argmax(scores)
        placed, mistyped = (
            np.array(tree.assign(t).tiers[tier]) for t in (texts[new], typed[fitted])
        )
        lines.append(
            {
                "fitted half, AMI": max(scores),
                "other half, AMI": adjusted_mutual_info_score(gold[new], placed),
                "placed": np.mean(placed != ""),
                "mistyped, same group": np.mean(mistyped == tree.tiers[tier]),
                "nonsense placed": np.mean(np.array(tree.assign(nonsense()).scores) > 0),
                "unrelated placed": np.mean(np.array(tree.assign(unrelated).scores) > 0),
            }
        )
    return {name: np.mean([line[name] for line in lines]) for name in lines[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", help="the samples to score; by default, all")
    options = parser.parse_args()
    queries, products = (
        read(options.data / "samples" / f"{name}.csv")[:400] for name in ("banking77", "instacart")
    )
    is_query = {"banking77", "clinc150", "stackoverflow"}.__contains__
    paths = samples(options.data, options.sets)
    table({p.stem: figures(p, products if is_query(p.stem) else queries) for p in paths})


if __name__ == "__main__":
    main()
