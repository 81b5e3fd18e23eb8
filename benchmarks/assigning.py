"""Score `assign` on the evaluation samples: fit on a random half, and place the other half."""

import argparse
from pathlib import Path

import numpy as np
from quality import best_tier, row
from sets import read, samples
from sklearn.metrics import adjusted_mutual_info_score

import woffle


def figures(path: Path) -> list[float]:
    texts, typed, gold = (np.array(read(path, c), object) for c in ("text", "typed", "gold"))
    fitted, new = np.array_split(np.random.default_rng(0).permutation(len(texts)), 2)
    tree = woffle.hierarchy(texts[fitted])
    score, tier = best_tier(gold[fitted], tree.tiers)
    placed, mistyped = (np.array(tree.assign(t).tiers[tier]) for t in (texts[new], typed[fitted]))
    return [
        score,
        adjusted_mutual_info_score(gold[new], placed),
        np.mean(placed != ""),
        np.mean(mistyped == tree.tiers[tier]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    table = {path.stem: figures(path) for path in samples(parser.parse_args().data)}
    print("| | fitted half, AMI | other half, AMI | placed | mistyped, same group |")
    print("|---" + "|--:" * 4 + "|")
    for name, line in {**table, "mean": np.mean(list(table.values()), axis=0)}.items():
        print(row(name, line))


if __name__ == "__main__":
    main()
