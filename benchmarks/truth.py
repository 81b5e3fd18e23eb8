"""Draw pairs of text and label for a blind judge, and count the judge's marks.

`draw` writes `pairs.tsv`, which is all that the judge sees, and `key.json`. The judge writes
`marks.tsv`: a line for each pair, of its number and T, V or F, for true, vague or false.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from sets import read, samples

import woffle

SIZES = (30, 130)  # the groups of the tiers that are judged, besides the broadest
MARKS = {"T": "true", "V": "vague", "F": "false"}

Tiers = Sequence[Sequence[str]]


def judged(tiers: Tiers) -> Iterator[Sequence[str]]:
    """Yield the broadest tier, and those nearest to each size."""
    yield min(tiers, key=lambda tier: len(set(tier)))
    yield from (min(tiers, key=lambda tier: abs(len(set(tier)) - size)) for size in SIZES)


def draw(options: argparse.Namespace) -> None:
    rng, pairs = random.Random(options.seed), []
    peer = json.loads(options.peer.read_text()) if options.peer else {}
    for path in samples(options.data):
        texts = read(path)
        methods = {"woffle": (woffle.hierarchy(texts).tiers, options.rows)}
        if peer:
            *_, cuts = peer[f"{path.stem} text"].values()  # with most keywords
            methods["peer"] = cuts, options.rows // 2
        for method, (tiers, rows) in methods.items():
            for labels in judged(tiers):
                drawn = rng.sample(range(len(texts)), rows)
                pairs += [
                    (texts[n], labels[n].partition("\0")[0], method, path.stem) for n in drawn
                ]
    rng.shuffle(pairs)
    lines = (f"{n}\t{' '.join(pair[0].split())}\t{pair[1]}\n" for n, pair in enumerate(pairs))
    options.folder.mkdir(exist_ok=True)
    (options.folder / "pairs.tsv").write_text("".join(lines), "utf-8")
    (options.folder / "key.json").write_text(json.dumps([pair[2:] for pair in pairs]))


def count(options: argparse.Namespace) -> None:
    key, counts = json.loads((options.folder / "key.json").read_text()), defaultdict(Counter)
    for number, mark in map(str.split, (options.folder / "marks.tsv").read_text().splitlines()):
        method, name = key[int(number)]
        counts[method, "all"][mark] += 1
        counts[method, name][mark] += 1
    print("| method | set | pairs | true | vague | false |\n|---|---|--:|--:|--:|--:|")
    for (method, name), marks in sorted(counts.items()):
        shares = " | ".join(f"{marks[mark] / marks.total():.1%}" for mark in MARKS)
        print(f"| {method} | {name} | {marks.total()} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(required=True)
    drawing, counting = jobs.add_parser("draw"), jobs.add_parser("count")
    drawing.add_argument("data", type=Path)
    drawing.add_argument("--peer", type=Path, help="a file of what `peers.py quality` printed")
    drawing.add_argument("--rows", type=int, default=16, help="from each tier of each set")
    drawing.add_argument("--seed", type=int, default=0)
    for parser_of_job, job in ((drawing, draw), (counting, count)):
        parser_of_job.add_argument("folder", type=Path)
        parser_of_job.set_defaults(job=job)
    options = parser.parse_args()
    options.job(options)


if __name__ == "__main__":
    main()
