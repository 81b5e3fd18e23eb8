"""The command's jobs. Each checks all that it can before the long work starts."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from woffle._core.files import STANDARD_STREAM
from woffle._core.showing import shown
from woffle.command.classifying import classified
from woffle.command.edits import changes, check_origin, decisions, edit_table, edited
from woffle.command.embedders import embedder
from woffle.command.streams import check_outputs, destination_of, input_tables, outlines, summarise
from woffle.command.tallies import Tally
from woffle.command.terminal import complain, status_line
from woffle.grouping import hierarchy
from woffle.language.words import has_words
from woffle.opening import load
from woffle.parsing.cleaning import parse
from woffle.result import Hierarchy
from woffle.review.sheets import month_sheet, review_sheet
from woffle.tables import Table, write_table
from woffle.tables.reading import BATCH
from woffle.tables.writing import check_fits
from woffle.views.outline import totals_outline
from woffle.views.wording import counted


def _codebook(options: Namespace, **settings: Any) -> Hierarchy:
    return load(options.codebook, embed=embedder(options.model), **settings)


def _reviewed(tree: Hierarchy, options: Namespace) -> tuple[Hierarchy, int]:
    check_origin(sheet := decisions(options), tree, options.codebook)
    return edited(tree, sheet)


def _grouped(table: Table, options: Namespace, **settings: Any) -> Hierarchy:
    shape = {"groups": options.groups, "tiers": options.tiers, "exact": options.exact}
    return hierarchy(table.texts, categories=outlines(options), **shape, **settings)


def group(options: Namespace, fit: Callable[..., Hierarchy] = _grouped) -> int:
    """Fit a hierarchy to a file, and write whatever was asked for."""
    check_outputs(options)
    with status_line() as say:
        say("opening")
        [table] = input_tables(options, rows=None)
        check_fits(table, destination_of(options))
        sheet = decisions(options)
        with table.naming_rows(options.weight):
            tree = fit(
                table,
                options,
                parse=parse(
                    rules=options.rules,
                    encoding=options.encoding_rules,
                    extra_rules=options.extra_rules,
                ),
                language=options.language,
                embed=embedder(options.model),
                weights=None if options.weight is None else table.numbers(options.weight),
                progress=lambda step, done: say(f"{done:4.0%} {step}"),
            )
    tree, status = edited(tree, sheet)
    with status_line() as say:
        say("writing")
        if options.save:
            tree.save(options.save)
        if options.report:
            tree.report(options.report, codebook=options.save)
    if destination := destination_of(options):
        write_table(table.with_columns(tree.columns), destination)
    if not summarise(options, tree):
        for note in tree.notes:
            complain(note)
    return status


def classify(options: Namespace) -> int:
    """Code a file's texts to the user's own categories."""
    return group(options, classified)


def assign(options: Namespace) -> int:
    """Place a file's rows in a codebook's groups, a batch at a time."""
    if options.review == STANDARD_STREAM:
        raise ValueError("--review cannot go to standard output; name a file")
    check_outputs(options)
    tables, tally = input_tables(options, BATCH), Tally(keeps_texts=bool(options.review))
    tree, status = _reviewed(_codebook(options), options)

    def placed(table: Table) -> Table:
        say(f"{counted(tally.totals.total(), 'row')} assigned")
        tally.add(table.texts, assignment := tree.assign(table.texts))
        return table.with_columns(assignment.columns)

    with status_line() as say:
        if destination := destination_of(options):
            write_table(map(placed, tables), destination)
        else:
            for table in tables:
                placed(table)
    if options.review:
        sheet = month_sheet(tree, tree.assign(list(tally.new)), list(tally.new.values()))
        write_table(sheet, options.review)
    summarise(options, totals_outline(tally.totals))
    complain(tally)
    return status


def extend(options: Namespace) -> int:
    """Add a file's new texts to a codebook."""
    options.save = options.save or options.codebook
    check_outputs(options)
    [table] = input_tables(options, rows=None)
    tree, status = _reviewed(_codebook(options, categories=outlines(options)), options)
    longer = tree.extend(table.texts, new_categories=options.new_categories)
    longer.save(options.save)
    left = len(set(filter(has_words, table.texts)) - longer.positions.keys())
    added = "there were no texts to add" if longer is tree else longer.edits[-1].summary.lower()
    advice = f"; {counted(left, 'unmatched text')} left out, for review or --new-categories"
    complain(added + advice * bool(left))
    return status


def review(options: Namespace) -> int:
    """Edit a codebook, or write its sheet, its list of edits or its report."""
    is_editing = options.edits or options.undo
    options.save = options.save or (options.codebook if is_editing else None)
    check_outputs(options)
    old = _codebook(options)
    tree, status = _reviewed(old.undo(*options.undo) if options.undo else old, options)
    if options.save:
        tree.save(options.save)
    if is_editing:
        complain(changes(old, tree))
    if options.report:
        tree.report(options.report, codebook=options.save)
    only_table = options.log or not (options.save or options.report)
    if destination := destination_of(options) if only_table else options.output:
        write_table(edit_table(tree) if options.log else review_sheet(tree), destination)
    listed = "\n".join(f"{edit.number:4}  {shown(edit.summary, 200)}" for edit in tree.edits)
    summarise(options, (listed or "There are no edits.") if options.log else tree)
    return status
