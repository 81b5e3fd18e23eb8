"""The part of a job that applies `--edits`, and says what came of them."""

from argparse import Namespace

from woffle.command.terminal import complain
from woffle.result import Hierarchy
from woffle.review.decisions import Sheet, read_review
from woffle.review.replaying import log_of
from woffle.tables import Table
from woffle.views.wording import counted

DONE, SKIPPED = 0, 3  # exit statuses


def decisions(options: Namespace) -> Sheet | None:
    """Read the sheet that `--edits` names, if any."""
    return None if options.edits is None else read_review(options.edits)


def check_origin(sheet: Sheet | None, tree: Hierarchy, codebook: str) -> None:
    """Refuse a sheet that was written from another codebook."""
    if sheet and sheet.origin and sheet.origin != log_of(tree).origin:
        remedy = "to match its groups by their labels, delete its codebook column"
        raise ValueError(f"{sheet.source} is from another codebook than {codebook}; {remedy}")


def edited(tree: Hierarchy, sheet: Sheet | None) -> tuple[Hierarchy, int]:
    """Apply a sheet, complain of each decision that was skipped, and give the exit status."""
    if sheet is None:
        return tree, DONE
    tree, skipped = tree.apply(sheet)
    for report in skipped:
        complain(report)
    if not sheet.is_decided:
        complain("the review sheet holds no decisions, so nothing was edited")
    return tree, SKIPPED if skipped else DONE


def changes(before: Hierarchy, after: Hierarchy) -> str:
    """Say how many edits were made and undone, and which categories are new."""
    old, new = ({edit.number for edit in tree.edits} for tree in (before, after))
    said = [f"{counted(len(new - old), 'edit')} made"]
    said += [f"{len(old - new):,} undone"] * bool(old - new)
    added = [repr(group.label) for group in after.children() if group.id not in before.scheme]
    return ", ".join(said) + f"; new in the broadest tier: {', '.join(added)}" * bool(added)


def edit_table(tree: Hierarchy) -> Table:
    """List a tree's edits, with the numbers that `--undo` takes."""
    numbers, summaries = [e.number for e in tree.edits], [e.summary for e in tree.edits]
    return Table.from_columns({"number": numbers, "edit": summaries})
