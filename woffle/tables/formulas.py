"""Keeping a spreadsheet from running text as a formula."""

import re
from collections.abc import Iterable

_NUMBER = r"[£$€]?[.,]?\d[\d.,\s]*(?:[eE][-+]?\d+)?[%£$€]?"
_is_formula = re.compile(rf"\s*(?:[=@＝＠]|[-+－＋](?!(?:{_NUMBER})?\Z))").match


def escape(texts: list[str]) -> list[str]:
    """Put an apostrophe before each text that a spreadsheet would run.

    >>> escape(["=1+1", "-5", "+1.5", "-2+3"])
    ["'=1+1", '-5', '+1.5', "'-2+3"]
    """
    formulas = set(filter(_is_formula, set(texts)))
    return [f"'{text}" if text in formulas else text for text in texts] if formulas else texts


def unescape(texts: Iterable[str]) -> list[str]:
    """Take away the apostrophe that `escape` adds.

    >>> unescape(["'=1+1", "'tis"])
    ['=1+1', "'tis"]
    """
    return [text[1:] if text[:1] == "'" and _is_formula(text, 1) else text for text in texts]
