"""Step 1: the members are spellings of one thing."""

from collections import Counter

import numpy as np
from Levenshtein import distance, median

from woffle._core.texts import Texts
from woffle.labelling.members import Label, Members
from woffle.language.english import english
from woffle.language.keys import Keys
from woffle.language.rules import default_cleaner
from woffle.language.spellings import Spellings
from woffle.language.words import stripped, tidy
from woffle.stage import stage

CONTENDERS = 5  # the spellings that a central one is near to


def ranked_spellings(members: Members) -> list[int]:
    """Order the members from the best spelling: commonest, then real words, then most central."""
    forms = list(map(stripped, members))
    rows: Counter[str] = members.tally([(form,) for form in forms])
    centre = median([form[:100] for form in forms[:CONTENDERS]]) if len(forms) > 2 else ""

    def faults(index: int) -> tuple[float, int, float, int, int, bool]:
        form, text = forms[index], members[index]
        strange = sum(word not in english().ranks for word in form.split())
        remote = distance(form, centre) if centre else 0
        return -rows[form], strange, -members.rows[index], remote, len(text), text.istitle()

    return sorted(range(len(members)), key=faults)


def _could_agree(members: Members, share: float) -> bool:
    """Say quickly if enough rows have nearly the letters of one member to be spellings of it."""
    keys, clean, apart = Keys(english()), default_cleaner(), 0.0
    for one, other, rows in zip(members[::2], members[1::2], members.rows[1::2], strict=False):
        first, second = keys([clean(one), clean(other)])
        if distance(first, second) > 2 + len(first) // 3:
            apart += rows  # one of the two, at least, is left out
            if apart > (1 - share) * members.total + 1e-9:
                return False
    return True


@stage
def best_spelling(texts: Texts, /, share: float = 0.9) -> Label | None:
    """Give the best spelling, if tier 1 would join at least `share` of the rows to it.

    >>> best_spelling(["frozn pizza", "frozen pizza"])
    Label(text='frozen pizza', step='spelling', coverage=1.0)
    >>> best_spelling(["malt", "salt", "silt"]), best_spelling(["HIV +ve", "HIV -ve"])
    (None, None)
    """
    members = Members.of(texts)
    if len(members) < 2:
        return Label(tidy(members[0]), "spelling", 1.0) if members else None
    if not _could_agree(members, share):
        return None
    forms, best = list(map(default_cleaner(), members)), ranked_spellings(members)[0]
    keys = Spellings.of(forms, np.array(members.rows, float))(forms).keys
    found = members.label(tidy(members[best]), "spelling", (key == keys[best] for key in keys))
    return found if found.coverage >= share else None
