"""The whole cycle: group one month, review it, code the next, correct that, and compare the two."""

import csv
import tempfile
from collections import Counter
from pathlib import Path

import woffle

JANUARY = {  # model-written, as is February
    **{"sewing machine": 9, "singer sewing machine": 3, "sewing machines": 2, "overlocker": 1},
    **{"desk lamp": 8, "table lamp": 6, "floor lamp": 3, "lava lamp": 1},
    **{"coffee maker": 5, "coffee grinder": 3, "filter coffee maker": 2},
    **{"laptop": 7, "laptop charger": 3, "gaming laptop": 1},
}
FEBRUARY = {
    **{"Sewing Machine": 6, "janome sewing machine": 2, "desk lamps": 9, "bedside lamp": 4},
    **{"coffee maker": 7, "keurig machine": 3, "laptop": 4, "laptop battery": 2, "ukulele": 2},
}
NAMES = {
    "sewing machine": "Sewing machines",
    "desk lamp": "Lighting",
    "coffee maker": "Coffee makers",
    "laptop": "Computers",
}
CORRECTIONS = {"keurig machine": "Coffee makers", "ukulele": "Instruments"}


def fill_in(sheet: Path) -> None:
    """Do what a reviewer does in a spreadsheet: write a category beside some texts."""
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"move_to": CORRECTIONS.get(row["label"], "")} for row in rows)


def main(folder: Path) -> None:
    january, february = (list(Counter(month).elements()) for month in (JANUARY, FEBRUARY))
    codebook, sheet = folder / "repairs.woffle", folder / "february.csv"

    tree = woffle.hierarchy(january)
    for text, name in NAMES.items():
        tree = tree.rename(tree.path(text)[-1], name)
    strays = {"overlocker": "Sewing machines", "coffee grinder": "Coffee makers"}
    tree.correct(strays).save(codebook)

    book = woffle.load(codebook)
    book.review(sheet, february)
    fill_in(sheet)
    book, skipped = book.apply(sheet)
    book.save(codebook)
    print(*(edit.summary for edit in book.edits), *skipped, sep="\n")

    before, after = (Counter(book.assign(month).tiers[-1]) for month in (january, february))
    print(f"\n{'':16}  January  February  change")
    for name, _ in (before + after).most_common():
        change = after[name] - before[name]
        print(f"{name or 'unmatched':16}{before[name]:9}{after[name]:10}{change:+8}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
