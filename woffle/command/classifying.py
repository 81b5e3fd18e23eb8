"""The part of `woffle classify` that is its own: its flags, and the files that they name."""

from argparse import ArgumentParser, Namespace
from typing import Any

from woffle._core.vectors import as_weights
from woffle.classifying import classify
from woffle.coding.sources import open_table
from woffle.command.terminal import with_notes
from woffle.opening import load
from woffle.result import Hierarchy
from woffle.tables import Table


def add_categories(job: ArgumentParser) -> None:
    add = job.add_argument_group("what to classify by").add_argument
    forms = "a table of codes and titles, a .txt file of names, or a .woffle that this job saved"
    add("--categories", metavar="FILE", help=forms)
    add("--categories-sheet", metavar="NAME", help="its sheet, if it has several tables")
    add("--coded", metavar="COLUMN", help="a code or a title for each row that is already coded")
    add("--examples", metavar="FILE", help="an index: a table of codes and example texts")


def _categories(options: Namespace, embed: Any) -> Hierarchy | Table | str | None:
    path: str | None = options.categories
    if path is None and options.coded is None:
        raise ValueError("there is nothing to classify by; give --categories, --coded or both")
    if path and path.lower().endswith(".woffle"):
        return load(path, embed=embed)
    if path and not path.lower().endswith(".txt"):
        return next(with_notes(iter([open_table(path, options.categories_sheet)])))
    return path


def classified(table: Table, options: Namespace, **settings: Any) -> Hierarchy:
    """Classify a table's texts, given the settings that `woffle group` has too."""
    categories = _categories(options, settings["embed"])
    as_weights(settings["weights"], len(table))  # so that a bad one is not blamed on the codes
    coded = None if options.coded is None else table.strings(options.coded)
    with table.naming_rows(options.coded):
        return classify(table.texts, categories, coded=coded, examples=options.examples, **settings)
