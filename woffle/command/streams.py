"""Where a job reads from and writes to."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from woffle._core.files import STANDARD_STREAM, check_writable
from woffle._core.resources import FilePath
from woffle.command.terminal import show, with_notes
from woffle.review.sheets import check_no_decisions
from woffle.schemes.bundled import EVERYDAY, outline_files
from woffle.tables import Table, check_output, read_batches

INPUTS = ("input", "edits", "examples", "model", "rules", "extra_rules", "encoding_rules")


def _given(options: Namespace, *names: str) -> dict[str, str]:
    return {name: path for name in names if (path := getattr(options, name, None)) is not None}


def outlines(options: Namespace) -> list[FilePath]:
    """List the outlines that groups are to be named by."""
    return [*(options.outlines or [EVERYDAY]), *options.extra_outlines]


def check_outputs(options: Namespace) -> None:
    """Refuse an output that cannot be written, or is an input, or is another output."""
    inputs: list[FilePath] = [*_given(options, *INPUTS, "categories").values()]
    inputs += outline_files(*outlines(options)) if "outlines" in options else ()
    codebooks = _given(options, "codebook").values()
    flags: dict[str, str] = {}
    for flag, path in _given(options, "output", "review", "report", "save").items():
        if flag in ("output", "review"):
            check_output(path, *inputs, *codebooks)
            if flag == "review" or options.job == "review":
                check_no_decisions(path)
        elif path == STANDARD_STREAM:
            raise ValueError(f"--{flag} cannot go to standard output; name a file")
        else:
            check_writable(path, *inputs, *(() if flag == "save" else codebooks))
        if (other := flags.setdefault(os.path.realpath(path), flag)) != flag:
            raise ValueError(f"--{other} and --{flag} are both {path}; give each its own file")


def input_tables(options: Namespace, rows: int | None) -> Iterator[Table]:
    """Read the input, so many rows at a time."""
    how = {"sheet": options.sheet, "encoding": options.encoding, "header": options.header}
    return with_notes(read_batches(options.input, options.column, rows=rows, **how))


def destination_of(options: Namespace) -> str | None:
    """Say where a table goes: to its file, or to a pipe, but never unasked to a terminal."""
    return options.output or (None if sys.stdout.isatty() else STANDARD_STREAM)


def summarise(options: Namespace, summary: object) -> bool:
    """Show a summary if the output is a terminal, and tell whether it was."""
    if is_shown := sys.stdout.isatty() and options.output != STANDARD_STREAM:
        show(str(summary))
    return is_shown
