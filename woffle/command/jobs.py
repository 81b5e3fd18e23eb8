"""The command's jobs. Each checks all that it can before the long work starts."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from woffle._core.files import STANDARD_STREAM, check_writable
from woffle.command.embedders import embedder
from woffle.command.terminal import complain, show, status_line, with_notes
from woffle.grouping import hierarchy
from woffle.opening import load
from woffle.parsing.cleaning import parse
from woffle.result import Hierarchy
from woffle.schemes.reviewing import Entry, apply_review, read_review, review_sheet
from woffle.tables import Table, check_output, read_batches, write_table
from woffle.tables.reading import BATCH
from woffle.tables.writing import check_fits
from woffle.views.outline import totals_outline
from woffle.views.wording import counted

INPUTS = ("input", "codebook", "edits", "model", "rules", "extra_rules", "encoding_rules")


def _given(options: Namespace, *names: str) -> dict[str, str]:
    return {name: path for name in names if (path := getattr(options, name, None)) is not None}


def _check_outputs(options: Namespace) -> None:
    """Refuse an output that cannot be written, or is an input, or is another output."""
    inputs = _given(options, *INPUTS)
    flags: dict[str, str] = {}
    for flag, path in _given(options, "output", "report", "save").items():
        if flag == "output":
            check_output(path, *inputs.values())
        elif path == STANDARD_STREAM:
            raise ValueError(f"--{flag} cannot go to standard output; name a file")
        else:
            kept = (p for name, p in inputs.items() if (flag, name) != ("save", "codebook"))
            check_writable(path, *kept)
        if (other := flags.setdefault(os.path.realpath(path), flag)) != flag:
            raise ValueError(f"--{other} and --{flag} are both {path}; give each its own file")


def _tables(options: Namespace, rows: int | None) -> Iterator[Table]:
    how = {"sheet": options.sheet, "encoding": options.encoding, "header": options.header}
    return with_notes(read_batches(options.input, options.column, rows=rows, **how))


def _destination(options: Namespace) -> str | None:
    """Say where a table goes: to its file, or to a pipe, but never unasked to a terminal."""
    return options.output or (None if sys.stdout.isatty() else STANDARD_STREAM)


def _summarise(options: Namespace, summary: object) -> None:
    if sys.stdout.isatty() and options.output != STANDARD_STREAM:
        show(str(summary))


def _decisions(options: Namespace) -> list[Entry] | None:
    return None if options.edits is None else read_review(options.edits)


def _edited(tree: Hierarchy, lines: list[Entry] | None) -> Hierarchy:
    if lines is None:
        return tree
    tree, skipped = apply_review(tree, lines)
    for report in skipped:
        complain(report)
    if not any(line.decisions for line in lines):
        complain("the review sheet holds no decisions, so nothing was edited")
    return tree


def _codebook(options: Namespace) -> Hierarchy:
    own = None if options.model is None else embedder(options.model)
    return _edited(load(options.codebook, embed=own), _decisions(options))


def group(options: Namespace) -> None:
    """Fit a hierarchy to a file, and write whatever was asked for."""
    _check_outputs(options)
    with status_line() as say:
        say("opening")
        [table] = _tables(options, rows=None)
        check_fits(table, _destination(options))
        texts, lines = table.texts, _decisions(options)
        with table.naming_rows(options.weight):
            tree = hierarchy(
                texts,
                parse=parse(
                    rules=options.rules,
                    encoding=options.encoding_rules,
                    extra_rules=options.extra_rules,
                ),
                language=options.language,
                embed=embedder(options.model),
                tiers=options.tiers,
                weights=None if options.weight is None else table.numbers(options.weight),
                exact=options.exact,
                progress=lambda step, done: say(f"{done:4.0%} {step}"),
            )
    tree = _edited(tree, lines)
    with status_line() as say:
        say("writing")
        if options.save:
            tree.save(options.save)
        if options.report:
            tree.report(options.report)
    if destination := _destination(options):
        write_table(table.with_columns(tree.columns), destination)
    _summarise(options, tree)


def assign(options: Namespace) -> None:
    """Place a file's rows in a codebook's groups, a batch at a time."""
    _check_outputs(options)
    tables, tree, totals = _tables(options, BATCH), _codebook(options), Counter[str]()

    def placed(table: Table) -> Table:
        say(f"{counted(totals.total(), 'row')} assigned")
        assignment = tree.assign(table.texts)
        totals.update(assignment.tiers[-1])
        return table.with_columns(assignment.columns)

    with status_line() as say:
        if destination := _destination(options):
            write_table(map(placed, tables), destination)
        else:
            for table in tables:
                placed(table)
    _summarise(options, totals_outline(totals))


def review(options: Namespace) -> None:
    """Apply an edited sheet to a codebook, or write its sheet or its report."""
    options.save = options.save or (options.codebook if options.edits else None)
    _check_outputs(options)
    tree = _codebook(options)
    if options.save:
        tree.save(options.save)
    if options.report:
        tree.report(options.report)
    only_sheet = not (options.save or options.report)
    if destination := _destination(options) if only_sheet else options.output:
        write_table(review_sheet(tree), destination)
    _summarise(options, tree)
