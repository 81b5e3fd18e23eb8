"""Names for the columns that are added to a user's own."""

import re
from collections.abc import Iterable
from itertools import count


def _family(name: object) -> str:
    """Reduce a name to what it shares with its series: `Tier_1` and `tier_2` are one family."""
    return re.sub(r"_\d+", "_#", str(name).strip().casefold())


def free_names(names: Iterable[str], taken: Iterable[object]) -> list[str]:
    """Add `_new`, or `_new2` and so on, to each name that is taken, and to the rest of its series.

    >>> free_names(["tier_1", "score"], ["item", "Score"])
    ['tier_1', 'score_new']
    >>> free_names(["tier_1", "tier_2"], ["tier_1", "tier_1_new"])
    ['tier_1_new2', 'tier_2_new2']
    """
    wanted, used = list(names), set(map(_family, taken))
    clashing = [name for name in wanted if _family(name) in used]
    used |= set(map(_family, wanted))
    endings = (f"_new{number if number > 1 else ''}" for number in count(1))
    ending = next(e for e in endings if used.isdisjoint(_family(name + e) for name in clashing))
    return [name + ending if name in clashing else name for name in wanted]
