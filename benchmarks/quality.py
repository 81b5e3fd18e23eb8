"""Score the groups and names of `hierarchy` on the evaluation samples, beside the peer's figures.

Grouping is the adjusted mutual information of the best tier with the gold labels. Naming is, in
that tier, the mean cosine between a row's label and its gold name, under all-MiniLM-L6-v2.
"""

import argparse
import runpy
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sets import read, samples
from sklearn.metrics import adjusted_mutual_info_score
from tabulating import table

import woffle

Tiers = Sequence[Sequence[str]]
Method = Callable[[list[str]], Tiers]

MINILM = woffle.transformer(hub="Xenova/all-MiniLM-L6-v2")
OPTIMUS = Path(__file__).parents[1] / "examples" / "optimus.py"
SHORT = 300  # rows
PEERS = ("grouping", "grouping_typed", "short_grouping", "naming", "families", "family_naming")


def best_tier(gold: list[str], tiers: Tiers) -> tuple[float, int]:
    """Give the best score and its tier, passing over tiers with a group for every other row."""
    coarse = [n for n, tier in enumerate(tiers) if 2 * len(set(tier)) < len(gold)]
    return max((adjusted_mutual_info_score(gold, tiers[n]), n) for n in coarse or [len(tiers) - 1])


def naming(gold: list[str], labels: Sequence[str]) -> float:
    return float(np.vecdot(MINILM(labels), MINILM(gold)).mean())


def scores(method: Method, path: Path) -> dict[str, float]:
    texts, gold, families = (read(path, column) for column in ("text", "gold", "family"))
    grouping, best = best_tier(gold, tiers := method(texts))
    found = [
        grouping,
        best_tier(gold, method(read(path, "typed")))[0],
        best_tier(gold[:SHORT], method(texts[:SHORT]))[0],
        naming(gold, tiers[best]),
        adjusted_mutual_info_score(families, tiers[-1]) if any(families) else np.nan,
        naming(families, tiers[-1]) if any(families) else np.nan,
    ]
    return dict(zip(PEERS, found, strict=True))


def grouping(method: Method, path: Path) -> float:
    return best_tier(read(path, "gold"), method(read(path)))[0]


def peer(data: Path, paths: list[Path]) -> dict[str, dict[str, float]]:
    """Read the figures of MiniLM, UMAP and Ward, which come with the data."""
    names = read(data / "peers.csv", "sample")
    columns = {column: read(data / "peers.csv", column) for column in PEERS}
    rows = {path.stem: names.index(path.stem) for path in paths}
    return {
        name: {key: float(each[row] or "nan") for key, each in columns.items()}
        for name, row in rows.items()
    }


def hierarchy(**settings: object) -> Method:
    return lambda texts: woffle.hierarchy(texts, **settings).tiers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--multilingual", help="a sentence encoder's folder, for the foreign sets")
    options = parser.parse_args()
    paths, foreign = samples(options.data), sorted((options.data / "foreign").glob("*.csv"))
    optimus = runpy.run_path(str(OPTIMUS))["optimus"]
    print("hierarchy")
    table({path.stem: scores(hierarchy(), path) for path in paths})
    print("\nMiniLM, UMAP and Ward")
    table(peer(options.data, paths))
    rounds = {path.stem: grouping(lambda texts: list(optimus(texts)), path) for path in paths}
    table({name: {"examples/optimus.py": score} for name, score in rounds.items()})

    methods = {"hierarchy": hierarchy()}
    if options.multilingual:
        methods["with the encoder"] = hierarchy(
            embed=woffle.transformer(model=options.multilingual)
        )
    theirs = peer(options.data, foreign)
    table(
        {
            path.stem: {name: grouping(method, path) for name, method in methods.items()}
            | {"peer": theirs[path.stem]["grouping"]}
            for path in foreign
        },
    )


if __name__ == "__main__":
    main()
