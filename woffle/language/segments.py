"""Words for the scripts that have no spaces: the runs of letters that a corpus's texts share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import log

import regex

LONGEST = 10  # characters in a word
STUDIED = 20_000  # distinct runs that are enough to learn words from

_RUN = regex.compile(
    r"([\p{Han}々]+|\p{Hiragana}[\p{Hiragana}ー]*|\p{Katakana}[\p{Katakana}ー]*|\p{Thai}+)"
)
# No word starts at a mark, a small kana or a trailing vowel, or ends at a leading vowel.
_SYLLABLE = regex.compile(r"[เ-ไ]?.[\p{M}ะาำๆーァィゥェォッャュョンぁぃぅぇぉっゃゅょん]*")
_HAN = regex.compile(r"\p{Han}").match
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}].{,3}").fullmatch  # short ones recur by chance


def is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(_RUN.search(word))


def _is_long(piece: str) -> bool:
    """Say if a piece could be a word: one Han character can, but other letters are only sounds."""
    return len(piece) > 2 or bool(_HAN(piece))


def _pieces(run: str) -> Iterator[tuple[str, str, str]]:
    """Yield each part of a run, between the syllables beside it; each edge is like no other."""
    syllables = [f"^{run}", *_SYLLABLE.findall(run), f"{run}$"]
    for start in range(1, len(syllables) - 2):
        piece = syllables[start]
        for end in range(start + 1, len(syllables) - 1):
            if len(piece := piece + syllables[end]) > LONGEST:
                break
            yield syllables[start - 1], piece, syllables[end + 1]


def shared_runs(words: Iterable[str]) -> dict[str, float]:
    """Weigh the runs that stand between varied neighbours, as words do and their fragments do not.

    >>> list(shared_runs(["儿童自行车", "电动自行车", "山地自行车"]))
    ['自行车']
    """
    runs = sorted({run for word in words if not word.isascii() for run in _RUN.findall(word)})
    found = [each for run in runs[:: len(runs) // STUDIED + 1] for each in _pieces(run)]
    repeats = Counter(piece for _, piece, _ in found)
    sides: defaultdict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for before, piece, after in found:
        if repeats[piece] > 1:
            sides[piece][0].add(before)
            sides[piece][1].add(after)
    variety = {piece: min(map(len, both)) for piece, both in sides.items()}
    whole = set(runs)
    kept = (p for p, n in variety.items() if n > 1 and _is_long(p) and (p in whole or not _KANA(p)))
    return {piece: round(len(piece) * log(variety[piece]), 3) for piece in kept}


def _split(run: str, known: Mapping[str, float]) -> list[str]:
    """Cover a run with the weightiest known words, and keep together whatever is between them."""
    syllables = _SYLLABLE.findall(run)
    best = [(0.0, 0, "")]  # for each end: the weight so far, and the last piece and its start
    for end in range(1, len(syllables) + 1):
        pieces = (
            (start, "".join(syllables[start:end])) for start in range(max(end - LONGEST, 0), end)
        )
        ends = [
            (best[at][0] + known[word], at, f" {word} ") for at, word in pieces if word in known
        ]
        best.append(max([(best[-1][0], end - 1, syllables[end - 1]), *ends]))
    parts, end = [], len(syllables)
    while end:
        _, end, part = best[end]
        parts.append(part)
    words = "".join(reversed(parts)).split()
    return words if all(map(_is_long, words)) else [run]


def segmented(word: str, known: Mapping[str, float]) -> str:
    """Put spaces where the script changes, and round the runs that are `known`.

    >>> segmented("26寸山地自行车", {"自行车": 1.0})
    '26 寸山地 自行车'
    """
    parts = enumerate(_RUN.split(word))
    return " ".join(" ".join(_split(part, known)) if n % 2 else part for n, part in parts if part)
