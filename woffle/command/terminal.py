"""What the command says to a person: progress, summaries and complaints."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from woffle._core.showing import shown
from woffle.tables import Table

WIDTH = 50  # characters that a line of progress wipes


def complain(message: object) -> None:
    """Put one line on standard error."""
    print(f"woffle: {shown(str(message), 1000)}", file=sys.stderr)


def with_notes(tables: Iterable[Table]) -> Iterator[Table]:
    """Pass on a file's batches, and then say what was left out or assumed in reading them."""
    for table in tables:
        yield table
    for note in table.notes:
        complain(f"{table.source}: {note}")


def show(summary: str) -> None:
    """Print, whichever letters the terminal lacks."""
    print(summary.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Give a function that rewrites one line of standard error, if that is a terminal."""

    def say(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:{WIDTH}}\r", end="", file=sys.stderr, flush=True)

    try:
        yield say
    finally:
        say("")
