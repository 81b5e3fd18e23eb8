"""Turn a list of short texts into tiers of labels, as the ONS's optimus does.

Each round clusters the labels of the round before, a little more loosely.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from toolz import pipe

from woffle import (
    best_spelling,
    cascade,
    cluster,
    common_substring,
    common_word,
    emphasise,
    hypernym,
    label,
    parse,
    read_table,
    respell,
    strip,
    write_table,
)
from woffle.tables import check_output

DISTANCE, CUTOFF, STEPSIZE = 0.4, 1.2, 0.2
# A label is all that the next round sees, so it must name the thing: "kettle", never "electric".
CAREFUL = cascade(
    best_spelling, common_word(allow="heads"), common_substring(heads=True), hypernym(steps=2)
)
LOOSE = cascade(best_spelling, common_word, common_substring, hypernym)


def fits(text: str, name: str) -> bool:
    """Tell a text that its cluster's label describes from a stray, which keeps its own."""
    shared = LOOSE([text, name]) if name else None
    return bool(shared and (shared.step != "WordNet" or shared.text == name))


def optimus(
    texts: list[str], distance: float = DISTANCE, cutoff: float = CUTOFF, stepsize: float = STEPSIZE
) -> Iterator[list[str]]:
    """Yield each round's labels; a text that gets none carries its old one forward."""
    if not (stepsize > 0 and 0 <= (cutoff - distance) / stepsize < 100):
        raise ValueError("--stepsize must lead from --distance up to --cutoff in under 100 steps")
    tidied = pipe(texts, strip, respell)
    texts = [text if parsed else "" for text, parsed in zip(tidied, parse(texts), strict=True)]
    for step in range(1 + int((cutoff - distance) / stepsize + 1e-9)):
        unique = sorted(set(texts) - {""})
        ids = pipe(unique, parse, emphasise, cluster(depth=distance + step * stepsize))
        ids = dict(zip(unique, ids, strict=True))
        labels = label(texts, [ids.get(text, 0) for text in texts], step=CAREFUL)
        carried = {old: new for old, new in set(zip(texts, labels, strict=True)) if fits(old, new)}
        texts = [carried.get(text, text) for text in texts]
        yield texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default=Path(__file__).with_name("goods.txt"))
    parser.add_argument("--column", help="the column of texts, if FILE is a table")
    parser.add_argument("--output", metavar="CSV", help="where to write every row's tiers")
    parser.add_argument("--distance", type=float, default=DISTANCE, help="the first round's depth")
    parser.add_argument("--cutoff", type=float, default=CUTOFF, help="the last round's depth")
    parser.add_argument("--stepsize", type=float, default=STEPSIZE)
    options = parser.parse_args()

    table = read_table(options.file, options.column)
    for note in table.notes:
        print(f"optimus: {note}", file=sys.stderr)
    if options.output:
        check_output(options.output, options.file)
    rounds = list(optimus(table.texts, options.distance, options.cutoff, options.stepsize))
    tiers = {f"tier_{number}": labels for number, labels in enumerate(rounds, start=1)}
    if options.output:
        write_table(table.with_columns({**tiers, "current_labels": rounds[-1]}), options.output)

    for name, labels in tiers.items() if options.output != "-" else ():
        counts = Counter(filter(None, labels))
        largest = ", ".join(f"{text!r} {rows}" for text, rows in counts.most_common(6))
        print(f"{name}: {len(counts)} labels for {len(labels)} rows; the largest are {largest}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"optimus: {error}")
