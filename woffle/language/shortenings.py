"""Acronyms and clipped words, and the long forms that a corpus has for them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from woffle.language.english import Language

INITIALS = 15  # about one word in so many has any given initial
COINCIDENCE = 0.2  # the greatest chance of a match by luck at which an acronym is spelled out
SHORT_TEXT = 4  # words; a longer text seldom has a twin that is spelled out
ORDINARY = 20_000  # the rank up to which a word is itself, and no clipping of a longer one

_SILENT = re.compile(r"(?<=.)[aeiouy]|c(?=k)|(.)(?=\1)")
_VOWELLESS = re.compile(r"[a-z][b-df-hj-np-tv-xz]{2,}").fullmatch


def _initials(lines: str) -> list[str]:
    """Give the first letters of the words of each line."""
    letters = np.frombuffer(f"\n{lines}".encode("ascii", "replace"), np.uint8)
    kept = (letters[:-1] <= ord(" ")) | (letters[1:] == ord("\n"))
    return bytes(letters[1:][kept]).decode().split("\n")


def _with_acronyms(texts: list[str], shorts: set[str]) -> Iterator[tuple[str, str, list[str], int]]:
    """Yield the initials that a text would have with one word spelled out, and which word."""
    for text in texts:
        if text.count(" ") < SHORT_TEXT and not shorts.isdisjoint(words := text.split()):
            for at in (at for at, word in enumerate(words) if word in shorts):
                initials = "".join(word if n == at else word[0] for n, word in enumerate(words))
                yield initials, text, words, at


def acronyms(
    rows: Mapping[str, float], counts: Mapping[str, float], language: Language
) -> dict[str, str]:
    """Map each text with an acronym to the one text that is the same but spells it out.

    >>> from woffle.language.english import english
    >>> rows = {"hr manager": 1, "human resources manager": 1}
    >>> acronyms(rows, {"hr": 1, "human": 1, "resources": 1, "manager": 2}, english())
    {'hr manager': 'human resources manager'}
    """
    texts, lines = list(rows), "\n".join(rows)
    wanted = list(_with_acronyms(texts, set(filter(language.could_be_acronym, counts))))
    if not wanted:
        return {}
    terse = re.sub(r" (?:(?:of|and|for|the) )+", " ", lines)  # the F.B.I. has no O
    sought = {initials for initials, *_ in wanted}
    holders: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # by initials and a word
    by_length: defaultdict[int, float] = defaultdict(float)
    for text, whole, short in zip(texts, _initials(lines), _initials(terse), strict=True):
        by_length[len(short)] += rows[text]
        if whole in sought or short in sought:
            for key in product({whole, short}, {"", *text.split()}):
                holders[key].append(text)
    found = {}
    for initials, text, words, at in wanted:
        before, after = " ".join([*words[:at], ""]), " ".join(["", *words[at + 1 :]])
        others = words[:at] + words[at + 1 :]
        alike = min((holders.get((initials, word), []) for word in others or [""]), key=len)
        longs = [t for t in alike if t.startswith(before) and t.endswith(after)]
        longs = [t for t in longs if len(t) > len(text) + 2 * len(words[at])]  # not just spaced
        if len(longs) == 1 and words[at] not in longs[0].split():
            context = map(counts.__getitem__, others)
            rivals = min(context, default=by_length[len(initials)]) / rows[longs[0]]
            if rivals <= COINCIDENCE * INITIALS ** len(words[at]):
                found[text] = longs[0]
    return found


def _holds(long: str, short: str) -> bool:
    letters = iter(long)
    return len(long) > len(short) and all(letter in letters for letter in short)


def _candidates(counts: Mapping[str, float], language: Language) -> dict[str, list[str]]:
    """List, from the commonest, the words that begin with each odd word, or with its consonants."""
    words = sorted(word for word in counts if len(word) > 2 and word.isalpha())
    skeletons = sorted((_SILENT.sub("", word), word) for word in words)
    found = {}
    for at, short in enumerate(words):
        longs = []
        if _VOWELLESS(short):
            skeleton = _SILENT.sub("", short)
            near = skeletons[bisect_left(skeletons, (skeleton,)) :][:20]
            longs = [w for s, w in near if s.startswith(skeleton) and not _VOWELLESS(w)]
        elif len(short) < 6 and (rank := language.rank(short)) > ORDINARY:
            longs = [w for w in words[at : at + 20] if w.startswith(short) and w[len(short) + 2 :]]
            longs = [long for long in longs if language.rank(long) < rank]
        if longs := [long for long in longs if _holds(long, short)]:
            found[short] = sorted(longs, key=lambda long: -counts[long])[:3]
    return found


def clippings(
    rows: Mapping[str, float], counts: Mapping[str, float], language: Language
) -> dict[str, str]:
    """Map each clipped word to a long form, where some text is another with its words clipped.

    A word of four consonants or more needs no such text, if a commoner word has just those.

    >>> from woffle.language.english import english
    >>> rows = {"chkn brst": 1, "chicken breast": 1}
    >>> clippings(rows, {"chkn": 1, "brst": 1, "chicken": 1, "breast": 1}, english())
    {'brst': 'breast', 'chkn': 'chicken'}
    """
    candidates, seen = _candidates(counts, language), Counter[tuple[str, str]]()
    for text in rows:
        if 0 < text.count(" ") < SHORT_TEXT and not candidates.keys().isdisjoint(
            words := text.split()
        ):
            for longs in product(*([word, *candidates.get(word, ())] for word in words)):
                if " ".join(longs) in rows:
                    seen.update(
                        pair for pair in zip(words, longs, strict=True) if len(set(pair)) > 1
                    )
    evident = {
        short: long
        for short, longs in candidates.items()
        for long in reversed(longs)
        if len(short) > 3
        and _VOWELLESS(short)
        and not language.is_real(short)
        and _SILENT.sub("", long) == _SILENT.sub("", short)
        and counts[long] >= counts[short]
    }
    return evident | dict(sorted(seen, key=lambda pair: (seen[pair], pair)))
