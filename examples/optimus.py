"""Turn a list of short texts into tiers of labels, as the ONS's optimus does.

Each round clusters the labels of the round before, a little more loosely, and names each cluster
from its texts.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import woffle
from woffle import cascade, common_substring, common_word, embed, hypernym, label, pipe, summary
from woffle.tables import check_output

DISTANCE, CUTOFF, STEPSIZE = 0.2, 1.0, 0.2
RELATED = 0.2  # the cosine below which a label is a stray, and does not take its cluster's name
NAME = cascade(common_word(allow="heads"), common_substring(heads=True), hypernym(steps=2), summary)


def naming(texts, olds, ids):
    """Give each old label its cluster's name, and say if that is true of most of its texts."""
    clusters = ids[olds].tolist()
    given = list(zip(clusters, label(texts, clusters, step=NAME), strict=True))
    names = dict(sorted(given, key=Counter(given).get))  # a stray's own label is rarer
    votes = [1 if names[cluster] == name else -1 for cluster, name in given]
    return list(map(names.get, ids)), np.bincount(olds, votes, len(ids)) > 0


def fitting(olds, news, ids):
    """Say which labels may take their cluster's name, which is all that the next round sees.

    "kettle" is most of what "electric kettle" means. "maker" is less than its share of "coffee
    maker", and would gather dress makers too, as "Ltd" would any firm.
    """
    cosines, singular = np.vecdot(embed(olds), embed(news)), olds.language.singular
    pairs = zip(map(str.split, olds), map(singular, news), strict=True)
    shares = [(new in map(singular, words)) / len(words) ** 0.5 for words, new in pairs]
    named = ~np.isin(news, list(olds.language.legal_forms))
    return (cosines >= RELATED) & named & (np.bincount(ids, cosines - shares)[ids] >= 0)


def optimus(
    texts: list[str], distance: float = DISTANCE, cutoff: float = CUTOFF, stepsize: float = STEPSIZE
) -> Iterator[list[str]]:
    """Yield each round's labels; a text that gets none carries its old one forward."""
    if not (stepsize > 0 and 0 <= (cutoff - distance) / stepsize < 100):
        raise ValueError("--stepsize must lead from --distance up to --cutoff in under 100 steps")
    read = woffle.learn_reading(texts)
    spelled = woffle.join_spellings(read(texts))
    encode, labels = woffle.learn_vectors(spelled.readings), spelled.readings.typed
    for step in range(1 + int((cutoff - distance) / stepsize + 1e-9)):
        things = woffle.join_spellings(read(labels))
        olds, depth = things.readings, distance + step * stepsize
        ids = pipe(olds, encode, woffle.link, woffle.cut(depth=depth))[: len(olds)]
        names, taken = naming(spelled.readings.typed, things.of_text, ids)
        news = read(names)
        renamed = taken & fitting(olds, news, ids) & (np.bincount(ids)[ids] > 1)
        carried = np.where(renamed, *np.array([news.typed, olds.typed], object))
        labels = things.for_texts(carried)
        yield spelled.for_texts(labels, "").tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default=Path(__file__).with_name("goods.txt"))
    parser.add_argument("--column", help="the column of texts, if FILE is a table")
    parser.add_argument("--output", metavar="CSV", help="where to write every row's tiers")
    parser.add_argument("--distance", type=float, default=DISTANCE, help="the first round's depth")
    parser.add_argument("--cutoff", type=float, default=CUTOFF, help="the last round's depth")
    parser.add_argument("--stepsize", type=float, default=STEPSIZE)
    options = parser.parse_args()

    table = woffle.read_table(options.file, options.column)
    for note in table.notes:
        print(f"optimus: {note}", file=sys.stderr)
    if options.output:
        check_output(options.output, options.file)
    rounds = list(optimus(table.texts, options.distance, options.cutoff, options.stepsize))
    tiers = {f"tier_{number}": labels for number, labels in enumerate(rounds, start=1)}
    if options.output:
        woffle.write_table(
            table.with_columns({**tiers, "current_labels": rounds[-1]}), options.output
        )

    for name, labels in tiers.items() if options.output != "-" else ():
        counts = Counter(filter(None, labels))
        largest = ", ".join(f"{text!r} {rows}" for text, rows in counts.most_common(6))
        print(f"{name}: {len(counts)} labels for {len(labels)} rows; the largest are {largest}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"optimus: {error}")
