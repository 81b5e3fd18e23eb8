"""What the command accepts, and its help."""

from argparse import Action, ArgumentParser
from functools import partial
from typing import Any, NoReturn

from woffle.command.classifying import add_categories
from woffle.language.rules import REGEX
from woffle.parsing.cleaning import ENCODING
from woffle.schemes.table import MOST_TIERS

ROWS = "a .csv, .tsv, .xlsx or .parquet file; by default a pipe gets CSV, and a terminal a summary"
MODEL_AGAIN = "the model that the codebook was made with, if it was your own"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"woffle: {message}; see {self.prog} --help\n")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        print("woffle", version("woffle"))
        parser.exit()


def _add_input(job: ArgumentParser, *, output: bool = True) -> None:
    formats = "text with one a line, CSV, TSV, xlsx or Parquet; - is standard input"
    job.add_argument("input", metavar="INPUT", help=formats)
    job.add_argument("--column", metavar="NAME", help="the texts, if several columns have words")
    job.add_argument("--sheet", metavar="NAME", help="the sheet, if a workbook has several tables")
    job.add_argument("--encoding", metavar="NAME", help="such as cp850, if letters look wrong")
    job.add_argument("--no-header", dest="header", action="store_false", help="if row 1 is data")
    if output:
        job.add_argument("--output", metavar="FILE", help=f"write the rows and tiers to {ROWS}")
    _add_edits(job)


def _add_edits(job: ArgumentParser) -> None:
    job.add_argument("--edits", metavar="FILE", help="apply the decisions in a review sheet")


def _add_report(job: ArgumentParser) -> None:
    job.add_argument("--report", metavar="FILE", help="write an HTML page to explore the groups")


def _add_codebook(job: ArgumentParser) -> None:
    job.add_argument("codebook", metavar="CODEBOOK", help="a file from `woffle group --save`")
    job.add_argument("--model", metavar="PATH", help=MODEL_AGAIN)


def _add_outlines(job: ArgumentParser) -> None:
    add = partial(job.add_argument, metavar="PATH", action="append", default=[])
    add("--categories", dest="outlines", help="an outline to name groups by, not the bundled one")
    add("--extra-categories", dest="extra_outlines", help="an outline to name groups by as well")


def _add_grouping(job: ArgumentParser) -> None:
    add = job.add_argument_group("how to group").add_argument
    add("--groups", metavar="N", type=int, help="exactly so many groups in the broadest tier")
    add("--tiers", metavar="N", type=int, default=MOST_TIERS, help="the most tiers, from 1 to 8")
    add("--exact", action="store_true", help="link a long list exactly too, which is slower")


def _add_settings(job: ArgumentParser) -> None:
    add = job.add_argument_group("how to read the texts").add_argument
    add("--weight", metavar="COLUMN", help="a count for each row")
    add("--model", metavar="PATH", help="a fastText .bin or .ftz, or a sentence encoder's folder")
    add("--language", metavar="NAME", help="a code or a name, if it is not told from the texts")
    add("--extra-rules", metavar="FILE", help="`pattern = replacement` lines to clean with first")
    add("--rules", metavar="FILE", default=REGEX, help="such lines, in place of the default ones")
    add(
        "--encoding-rules", metavar="FILE", default=ENCODING, help="`word = code` lines for fillers"
    )


def parser() -> ArgumentParser:
    """Describe the jobs."""
    about = "Turn a column of short, messy text into a labelled hierarchy."
    command = _Parser("woffle", description=about, allow_abbrev=False)
    command.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    jobs = command.add_subparsers(dest="job", required=True, metavar="JOB")
    group, classify, assign, review, extend = (
        jobs.add_parser(name, help=text, description=f"{text.capitalize()}.", allow_abbrev=False)
        for name, text in {
            "group": "group and name the texts of a file",
            "classify": "code the texts of a file to your own categories",
            "assign": "give new rows the groups of a codebook",
            "review": "write a codebook's review sheet, or apply an edited one",
            "extend": "add a file's new texts to a codebook",
        }.items()
    )

    for job, add_own in ((group, _add_grouping), (classify, add_categories)):
        _add_input(job)
        _add_report(job)
        job.add_argument("--save", metavar="FILE", help="write a codebook; it holds the texts")
        add_own(job)
        _add_settings(job)

    _add_codebook(assign)
    _add_input(assign)
    assign.add_argument("--review", metavar="FILE", help="write a review sheet of the new texts")

    _add_codebook(review)
    review.add_argument("--output", metavar="FILE", help=f"write the sheet to {ROWS}")
    _add_edits(review)
    review.add_argument("--log", action="store_true", help="list the edits, in place of the sheet")
    review.add_argument("--undo", metavar="N", type=int, nargs="+", help="take back these edits")
    _add_report(review)

    _add_codebook(extend)
    _add_input(extend, output=False)
    unmatched = "group the unmatched texts too, in new categories of the broadest tier"
    extend.add_argument("--new-categories", action="store_true", help=unmatched)

    for job in (group, extend):
        _add_outlines(job)
    for job in (review, extend):
        job.add_argument("--save", metavar="FILE", help="write the codebook here, not in place")
    return command
