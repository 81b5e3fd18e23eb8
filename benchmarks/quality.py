"""Score the groups and names of woffle and its peers on the evaluation samples.

Grouping is the adjusted mutual information of the best tier with the gold labels. Naming is, in
that tier, the mean cosine between a row's label and its gold name, under all-MiniLM-L6-v2.
"""

import argparse
import json
import runpy
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sets import read, samples
from sklearn.metrics import adjusted_mutual_info_score

import woffle

Tiers = Sequence[Sequence[str]]
Method = Callable[[Path, str], Tiers]

MINILM = woffle.transformer(hub="Xenova/all-MiniLM-L6-v2")
COLUMNS = ("text", "typed")


def best_tier(gold: list[str], tiers: Tiers) -> tuple[float, int]:
    """Give the best score and its tier, passing over tiers with a group for every other row."""
    coarse = [n for n, tier in enumerate(tiers) if 2 * len(set(tier)) < len(gold)]
    return max((adjusted_mutual_info_score(gold, tiers[n]), n) for n in coarse or [len(tiers) - 1])


def scores(gold: list[str], tiers: Tiers) -> tuple[float, float]:
    """Give grouping and naming."""
    grouping, tier = best_tier(gold, tiers)
    names = [label.partition("\0")[0] for label in tiers[tier]]
    return grouping, float(np.vecdot(MINILM(names), MINILM(gold)).mean())


def on_texts(method: Callable[[list[str]], Tiers]) -> Method:
    return lambda path, column: method(read(path, column))


def methods(peers: Path | None) -> dict[str, Method]:
    optimus = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "optimus.py"))["optimus"]
    found = json.loads(peers.read_text()) if peers else {}
    return {
        "woffle.hierarchy": on_texts(lambda texts: woffle.hierarchy(texts).tiers),
        "examples/optimus.py": on_texts(lambda texts: list(optimus(texts))),
        "hierarchy with MiniLM": on_texts(
            lambda texts: woffle.hierarchy(texts, embed=MINILM).tiers
        ),
        **{
            name: lambda path, column, name=name: found[f"{path.stem} {column}"][name]
            for name in next(iter(found.values()), ())
        },
    }


def row(name: str, figures: Sequence[float]) -> str:
    return f"| {name} | " + " | ".join(f"{x:.3f}" if x else "" for x in figures) + " |"


def german(data: Path) -> None:
    """Compare with Ward on character TF-IDF, cut into as many groups as each of woffle's tiers."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    path = data / "full" / "google_de.csv"
    tree = woffle.hierarchy(read(path))
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5)).fit_transform(read(path))
    links = woffle.linkage(letters.astype(np.float32).toarray())
    peer = [woffle.cut(links, groups=min(len(set(tier)), len(links))) for tier in tree.tiers]
    print("\n| German | fine | coarse |\n|---|--:|--:|")
    for name, tiers in (("woffle.hierarchy", tree.tiers), ("character TF-IDF, Ward", peer)):
        print(row(name, [best_tier(read(path, gold), tiers)[0] for gold in ("fine", "coarse")]))
    print("\nWordNet labels in German:", sum(group.step == "WordNet" for group in tree.groups))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", type=Path, help="a file of what `peers.py quality DATA` printed")
    options = parser.parse_args()
    paths, heading = (
        samples(options.data),
        "grouping | mistyped | naming | mistyped |\n|---" + "|--:" * 4,
    )
    tables = {
        name: np.array([[scores(read(p, "gold"), method(p, c)) for c in COLUMNS] for p in paths])
        .transpose(0, 2, 1)
        .reshape(-1, 4)
        for name, method in methods(options.peers).items()
    }
    print(f"| mean of the samples | {heading}|")
    print(*(row(name, table.mean(axis=0)) for name, table in tables.items()), sep="\n")
    for name, table in tables.items():
        print(f"\n| {name} | {heading}|")
        print(*(row(path.stem, line) for path, line in zip(paths, table, strict=True)), sep="\n")
    german(options.data)


if __name__ == "__main__":
    main()
