"""The slips that turn one word into another, and how much each looks like an accident.

Evidence is in nats: the log of the odds that two words are one mistyped, and not two.
"""

from itertools import combinations, permutations

from Levenshtein import distance, editops

SWAP = 3.0  # cemnet; two different words are seldom a swap apart
DOUBLE = 2.0  # cemment, acount
DROP = 1.0  # cemnt
NEAR_KEY = 0.5  # cemebt, cemebnt
SOUND = 0.0  # cemant, sement
OTHER = -2.0  # cemept
FIRST_LETTER = -3.0  # people seldom miss it, and a prefix changes a word
LAST_LETTER = -1.0  # and so does an ending

COMPARED = 7  # letters by which near words are found; more makes a larger and sharper index

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: complex(x + y / 2, y) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}
_NEAR = {a + b for a, b in permutations(_KEYS, 2) if abs(_KEYS[a] - _KEYS[b]) < 1.2}
_ALIKE = {a + b for kin in ("aeiouy", "ckq", "csz", "gj") for a, b in permutations(kin, 2)}


def shortened(word: str, letters: int) -> set[str]:
    """Give a word's start, less up to `letters` letters. Words so many slips apart share one."""
    start = word[:COMPARED]
    sizes = range(len(start) - letters, len(start) + 1)
    return {"".join(kept) for size in sizes for kept in combinations(start, size)}


def _beside(word: str, at: int) -> str:
    return word[max(at - 1, 0) : at] + word[at + 1 : at + 2]


def _edit(kind: str, meant: str, source: int, typed: str, target: int) -> float:
    """Weigh one of Levenshtein's edit operations."""
    word, at = (meant, source) if kind == "delete" else (typed, target)
    letter, others = word[at], meant[source] if kind == "replace" else _beside(word, at)
    if kind != "replace" and letter in others:
        return DOUBLE
    place = FIRST_LETTER * (at == 0) + LAST_LETTER * (at == len(word) - 1)
    pairs = {letter + other for other in others}
    if kind == "delete":
        return DROP + place
    return place + (NEAR_KEY if pairs & _NEAR else SOUND if pairs & _ALIKE else OTHER)


def slips(typed: str, meant: str) -> list[float]:
    """Give the evidence of each slip that turns `meant` into `typed`.

    >>> slips("cemnet", "cement"), slips("cemmnt", "cement"), slips("mellor", "mellon")
    ([3.0], [-2.0], [-3.0])
    """
    edits = editops(meant, typed)
    places = {at + step for _, _, at in edits for step in (-1, 0)} if len(edits) > 1 else ()
    for at in sorted(places):
        if 0 <= at < len(typed) - 1:
            undone = typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :]
            if distance(meant, undone) == len(edits) - 2:
                return [SWAP + FIRST_LETTER * (at == 0) / 2, *slips(undone, meant)]
    return [_edit(kind, meant, source, typed, target) for kind, source, target in edits]
