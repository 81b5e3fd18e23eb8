"""Finding each category's parent from the shape of the codes."""

import re
from collections.abc import Sequence

_is_section = re.compile(r"[A-Z]{1,5}|[0-9]+[-–][0-9]+").fullmatch  # "C", "XIV" or "31-33"


def _prefixes(codes: Sequence[str], *, marked: bool) -> dict[str, str]:
    """Give the longest code that starts each one; if `marked`, a mark such as "." must follow."""
    known = set(codes)

    def parent(code: str) -> str:
        ends = (n for n in range(len(code) - 1, 0, -1) if not (marked and code[n].isalnum()))
        return next((code[:end] for end in ends if code[:end] in known), "")

    return {code: parent(code) for code in codes}


def _is_counted(codes: Sequence[str]) -> bool:
    """Say if some codes run from 1 to 10, so that "10" comes after "9" and not under "1"."""
    known = set(codes)
    stems = (code[:-2] for code in codes if code.endswith("10") and not code[-3:-2].isdigit())
    return any(all(f"{stem}{n}" in known for n in range(1, 10)) for stem in stems)


def _under_sections(parents: dict[str, str]) -> dict[str, str]:
    """Put numbers that have no parent under the letter or the range that is listed above them."""
    used, section, adopted = set(parents.values()), "", {}
    for code in (code for code, parent in parents.items() if not parent):
        if _is_section(code) and code not in used:
            section = code
        elif code[0].isdigit() and (section.isalpha() or _covers(section, code)):
            adopted[code] = section
    letters = {code for code in parents if _is_section(code) and code.isalpha()}
    is_sectioned = 2 * len(letters.intersection(adopted.values())) > len(letters)
    return parents | {c: s for c, s in adopted.items() if is_sectioned or not s.isalpha()}


def _covers(span: str, code: str) -> bool:
    first, _, last = span.replace("–", "-").partition("-")
    return len(code) > len(first) and first <= code[: len(first)] <= last


def parents_of(codes: Sequence[str]) -> dict[str, str]:
    """Give each code's parent, or "". Codes that merely count, as a survey's do, have none.

    >>> parents_of(["A", "01", "01.1", "01.11"])
    {'A': '', '01': 'A', '01.1': '01', '01.11': '01.1'}
    >>> set(parents_of(["1", "2", "9", "99"]).values())
    {''}
    """
    loose, marked = _prefixes(codes, marked=False), _prefixes(codes, marked=True)
    tops = {code for code in codes if not loose[code] and not _is_section(code)} or {
        code for code in codes if not loose[code]
    }
    nests = 2 * len(tops.intersection(loose.values())) > len(tops) and not _is_counted(codes)
    return _under_sections(loose if nests else marked)
