"""Which language a corpus is in, and the lists of those other than English."""

from collections import Counter
from collections.abc import Iterable, Mapping
from configparser import ConfigParser
from dataclasses import replace
from functools import cache

import regex

from woffle._core.resources import ETC
from woffle.language.english import Language, english
from woffle.language.words import unmarked

SURELY_ENGLISH = 0.75  # the share of a corpus's longer words that the dictionary then has
LIKELY_ENGLISH = 0.5  # and the share that is enough if no other language shows itself
SMALL_WORDS = 0.01, 0.025  # the share of its small words that shows one, below that and above
SCRIPT = 0.1  # or the share of words in its script
SHORTEST_STEM = 3  # letters; "Eis" is no plural of "Ei"

Lists = dict[str, list[str]]


@cache
def _lists() -> dict[str, Lists]:
    file = ConfigParser(dict.fromkeys(("and", "letters", "plurals", "script"), ""))
    file.read_string((ETC / "languages").read_text("utf-8-sig"))
    return {code: {key: file[code][key].split() for key in file[code]} for code in file.sections()}


def _named(name: object) -> str:
    """Give the code for a language's name, or for a code such as "pt-BR"."""
    known = {"en": ["english"]} | {code: lists["names"] for code, lists in _lists().items()}
    wanted = regex.split(r"[-_]", str(name).strip().lower())[0]
    for code, names in known.items():
        if wanted in (code, *names):
            return code
    if wanted == "other":
        return ""
    valid = ", ".join(f"{code} ({names[0]})" for code, names in known.items())
    raise ValueError(f"language is {name!r}; it can be {valid}, or other")


def _told(counts: Mapping[str, float]) -> str:
    """Tell a language by the dictionary, then by its script, and then by its small words."""
    ranks, rare = english().ranks, english().rare
    longer = [word for word in counts if not word.isascii() or (len(word) > 3 and word.isalpha())]
    longer = [word for word in longer if word[0].isalpha()]
    known = sum(counts[w] for w in longer if w in ranks or w in rare)
    rows, total = sum(map(counts.__getitem__, longer)), sum(counts.values())
    if known >= SURELY_ENGLISH * rows:
        return "en"
    lists = _lists()
    for code, each in lists.items():
        for script in each["script"]:
            written = filter(regex.compile(rf"\p{{{script}}}").search, longer)
            if sum(map(counts.__getitem__, written)) > SCRIPT * rows:
                return code
    # Any language's & has become "and".
    small = {"en": sorted(english().stopwords - {"and"})} | {
        c: lists[c]["stopwords"] for c in lists
    }
    votes = {c: sum(counts.get(word, 0) for word in small[c] if len(word) > 1) for c in small}
    best = max(votes, key=votes.__getitem__)
    is_likely = known + 1 >= LIKELY_ENGLISH * rows
    if best != "en" and votes[best] >= SMALL_WORDS[is_likely] * total + is_likely:
        return best
    return "en" if is_likely else ""


def is_english(words: Iterable[str]) -> bool:
    """Say if some folded words are mostly English."""
    return _told(Counter(words)) == "en"


def _singulars(counts: Mapping[str, float], lists: Lists) -> dict[str, str]:
    """Pair the words of a corpus that differ by a plural's ending, and have one stem."""
    pairs = [
        (word, word.removesuffix(ending))
        for ending in reversed(lists["plurals"])
        for word in counts
        if word.endswith(ending) and word.removesuffix(ending) in counts and word.isalpha()
    ]
    small = {*lists["stopwords"], *lists["negations"]}
    pairs = [pair for pair in pairs if len(pair[1]) >= SHORTEST_STEM and small.isdisjoint(pair)]
    if not pairs:
        return {}
    from nltk.stem.snowball import SnowballStemmer  # slow to import

    stem = SnowballStemmer(lists["names"][0]).stem
    return {plural: singular for plural, singular in pairs if stem(plural) == stem(singular)}


@cache
def _untold() -> Language:
    return replace(english(), code="")


def language_of(counts: Mapping[str, float], name: str | None = None) -> Language:
    """Give the language of a corpus's words, or the one that is named.

    One that cannot be told, as in a column of brands, has no code, and borrows English's lists.

    >>> language_of({"mesa": 1, "de": 2, "roble": 1, "silla": 1, "pino": 1}).code
    'es'
    """
    code = _told(counts) if name is None else _named(name)
    if code in ("en", ""):
        return english() if code else _untold()
    lists = _lists()[code]
    units, small = english().units.union(lists["units"]), [*lists["stopwords"], "and"]
    return Language(
        code=code,
        dictionary="",
        rarities="",
        irregulars=_singulars(counts, lists),
        namesakes=frozenset(),
        stopwords=units.union(small, (unmarked(word, "".join(lists["letters"])) for word in small)),
        negations=frozenset(lists["negations"]),
        units=units,
        abbreviations=dict(zip(["and"], lists["and"], strict=False)),
        legal_names=english().legal_names,
        letters="".join(lists["letters"]),
    )
