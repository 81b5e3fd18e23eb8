"""How safe and how thorough tier 1 is: `python benchmarks/spellings.py DATA [SAMPLE ...]`."""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
from sets import read, samples

from woffle import learn_reading

MISTYPED = 1_000  # rows of each sample


def keys(texts: list[str], weights: object = None) -> list[str]:
    """Tier 1 is the texts with equal keys."""
    return learn_reading(texts, weights=weights)(texts).keys


def kept_apart(towns: list[str]) -> float:
    """Give the share of towns whose group holds no town with other letters."""
    found = keys(towns, np.random.default_rng(0).zipf(2, len(towns)).clip(max=1000))
    letters = defaultdict(set)
    for key, town in zip(found, towns, strict=True):
        letters[key].add(re.sub(r"\W", "", re.sub(r"\bsaint\b", "st", town.lower())))
    return mean(len(letters[key]) == 1 for key in found)


def typos_folded(sample: Path) -> float:
    """Give the share of mistyped texts that join the right one, which is five times as common."""
    pairs = [
        pair for pair in zip(read(sample), read(sample, "typed"), strict=True) if len(set(pair)) > 1
    ]
    right, typed = zip(*pairs[:MISTYPED], strict=True)
    found = keys([*right, *typed], [5] * len(right) + [1] * len(typed))
    return mean(a == b for a, b in zip(found, found[len(right) :], strict=False))


def precision_and_recall(names: list[str], identities: list[str]) -> tuple[float, float]:
    """Score each name's pairs, and average for each identity and then over all."""
    rows = list(zip(keys(names), identities, strict=True))
    both, joined, same = Counter(rows), Counter(key for key, _ in rows), Counter(identities)
    scores = defaultdict(list)
    for key, identity in rows:
        scores[identity].append(both[key, identity] / np.array([joined[key], same[identity]]))
    return tuple(np.mean([np.mean(each, axis=0) for each in scores.values()], axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("samples", nargs="*", help="by default, all of them")
    options = parser.parse_args()
    towns, companies = (
        options.data / "names" / f"{n}.csv" for n in ("distinct_towns", "same_companies")
    )
    folded = {path.stem: typos_folded(path) for path in samples(options.data, options.samples)}
    precision, recall = precision_and_recall(read(companies), read(companies, "fine"))
    print(f"distinct towns kept apart: {kept_apart(read(towns)):.4f}")
    print(f"typos folded: {mean(folded.values()):.3f}")
    print(*(f"  {name}: {share:.3f}" for name, share in folded.items()), sep="\n")
    print(f"companies: precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    main()
