"""Time every stage at two sizes ten times apart, on real texts and on odd ones.

A cell is the microseconds for each word of the larger input, and then the larger input's time
divided by the smaller's: 10 is linear.
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sets import varied, write
from timing import seconds

import woffle

Job = tuple[str, Callable[[], object]]

STEPS = ("best_spelling", "common_word", "common_substring", "hypernym", "summary")
SCRIPTS = ("абвгдежзиклмнопрстуя", "大米糖油茶鱼肉盐酒面", "कखगचजटडतदनपबमरलवसह")
LONG = 50  # real texts to a long one


def inputs(data: Path, size: int) -> dict[str, list[str]]:
    """Make each kind of input, with other texts at each size so that no cache helps."""
    rng, real = random.Random(size), varied(sorted((data / "full").glob("*.csv")), size, size)

    def foreign(letters: str) -> str:
        return " ".join("".join(rng.choices(letters, k=rng.randint(2, 5))) for _ in range(3))

    return {
        "real": real,
        "long texts": [" ".join(real[at : at + LONG]) for at in range(0, size, LONG)],
        "one word": [f"{'pipe ' * rng.randint(1, 5)}no{row}" for row in range(size)],
        "codes": [f"{rng.getrandbits(16):04X}-{rng.getrandbits(32):08x}" for _ in range(size)],
        "other scripts": [foreign(rng.choice(SCRIPTS)) for _ in range(size)],
    }


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def jobs(texts: list[str], folder: Path) -> Iterator[Job]:
    parsed, rows = woffle.parse(texts), range(len(texts))
    vectors = woffle.embed(parsed)
    yield "`parse`", partial(woffle.parse, texts)
    for name in "respell", "embed", "emphasise", "bag_of_words", "tfidf", "sequences":
        yield f"`{name}`", partial(getattr(woffle, name), parsed)
    yield "`sentiment.embed`", partial(woffle.sentiment.embed, texts)
    yield "`adapt`", partial(woffle.adapt, parsed, vectors)
    for name in "pca", "svd", "kmeans", "cluster":
        yield f"`{name}`", partial(getattr(woffle, name), vectors)
    for name in STEPS:
        label = partial(woffle.label, texts, step=getattr(woffle, name))
        yield f"`{name}`, one cluster", partial(label, [0 for _ in rows])
        yield f"`{name}`, pairs", partial(label, [row // 2 for row in rows])
    yield "`hierarchy`", partial(woffle.hierarchy, texts)

    source, book = write(folder / "texts.csv", texts), folder / "book.woffle"
    new = write(folder / "new.csv", (f"{text} spare" for text in texts))
    command, output = partial(run, "-m", "woffle"), ("--output", folder / "out.csv")
    saved = ("--save", book, "--report", folder / "out.html")
    yield "`woffle group`, all outputs", partial(command, "group", source, *output, *saved)
    yield "`woffle assign`", partial(command, "assign", book, new, *output)
    yield "`woffle review`", partial(command, "review", book, *output)
    example = Path(__file__).parents[1] / "examples" / "optimus.py"
    yield "examples/optimus.py", partial(run, example, source, *output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=50_000)
    options = parser.parse_args()
    small, large = (inputs(options.data, size) for size in (options.rows // 10, options.rows))
    woffle.hierarchy(["sofa", "table", "wardrobe"])  # loads the model and the word lists
    woffle.kmeans(woffle.svd(woffle.pca(woffle.tfidf(["sofa", "table"]))), 2)  # and scikit-learn
    table: dict[str, list[str]] = {}
    with TemporaryDirectory() as folder:
        for kind, texts in large.items():
            few, many = (
                {name: seconds(job) for name, job in jobs(given, Path(folder))}
                for given in (small[kind], texts)
            )
            words = len(" ".join(texts).split())
            for name, taken in many.items():
                cell = f"{1e6 * taken / words:.1f}, × {taken / few[name]:.0f}"
                table.setdefault(name, []).append(cell)
    print(f"| | {' | '.join(large)} |\n|---{'|--:' * len(large)}|")
    for name, cells in table.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
