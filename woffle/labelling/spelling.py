"""Step 1: the members are spellings of one thing."""

from collections import Counter
from functools import partial

from rapidfuzz.distance import OSA

from woffle._core.texts import Texts
from woffle.labelling.corpus import JOINT
from woffle.labelling.members import Label, Members
from woffle.language.english import BREAK, english
from woffle.language.words import fold, run_together, tidy
from woffle.stage import stage

CONTENDERS = 5  # the spellings that a central one is near to


def _words(line: str) -> list[str]:
    return line.replace(f" {BREAK}", "").replace(f" {JOINT}", "").split()


def _same(one: list[str], other: list[str]) -> bool:
    if len(one) != len(other):
        return run_together(one) == run_together(other)
    is_typo = english().could_be_typo
    return all(a == b or is_typo(a, b) or is_typo(b, a) for a, b in zip(one, other, strict=True))


def ranked_spellings(members: Members) -> list[int]:
    """Order the members from the best spelling: commonest, then real words, then most central."""
    forms = [" ".join(fold(text).split()) for text in members]
    rows: Counter[str] = members.tally([(form,) for form in forms])

    def faults(index: int) -> tuple[float, int, float, int, int, bool]:
        form, text = forms[index], members[index]
        strange = sum(word not in english().ranks for word in form.split())
        remote = sum(OSA.distance(form, other) for other in forms[:CONTENDERS])
        return -rows[form], strange, -members.rows[index], remote, len(text), text.istitle()

    return sorted(range(len(members)), key=faults)


@stage
def best_spelling(texts: Texts, /, share: float = 0.9) -> Label | None:
    """Give the best spelling, if at least `share` of the rows are spellings of it.

    Two real words are never spellings of each other, and nor are two numbers or codes.

    >>> best_spelling(["frozn pizza", "frozen pizza"])
    Label(text='frozen pizza', step='spelling', coverage=1.0)
    >>> best_spelling(["malt", "salt", "silt"])
    """
    members = Members.of(texts)
    if len(members) < 2:
        return Label(tidy(members[0]), "spelling", 1.0) if members else None
    lines = members.lines
    if share == 1 and not _same(_words(lines[0]), _words(lines[-1])):
        return None
    best = ranked_spellings(members)[0]
    coverage = members.share(map(partial(_same, _words(lines[best])), map(_words, lines)))
    return Label(tidy(members[best]), "spelling", coverage) if coverage >= share else None
