"""Build the bundled dictionary, word forms and noun index: `python tools/index_words.py`."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from nltk.corpus.reader.wordnet import WordNetCorpusReader
from phrases import ranked_words
from sources import DATA, DIALECTS, RAREST_LEVEL, SCOWL, princeton, word_levels

from woffle import noun_index
from woffle.language.english import Language, english
from woffle.language.slips import shortened, slips

MISTAKEN_FOR = 60_000  # the commonest words; a rare word is kept if it is a slip from one of them
RARE_LISTS = ("*-words.80", "*-upper.[89]*", "*-proper-names.[89]*")  # words.95 is full of typos


def scowl(patterns: Iterable[str]) -> set[str]:
    """Read some of SCOWL's lists, with their capitals and without their possessives."""
    files = (path for pattern in patterns for path in SCOWL.glob(pattern))
    chosen = (path for path in files if path.name.startswith(DIALECTS))
    words = (word for path in chosen for word in path.read_text("utf-8").split())
    return {word.replace("'", "") for word in words if not word.endswith("'s")}


def dictionary(ranked: list[str], written: set[str]) -> str:
    """List words, with capitals for each that is written only as a name or an acronym."""
    names = {word.lower() for word in written if re.match("[A-Z].*[a-z]{2}|[A-Z][a-z]", word)}

    def cased(word: str) -> str:
        if word in written:
            return word
        return word.upper() if word.upper() in written else word.title() if word in names else word

    return "\n".join(map(cased, ranked))


def rarities(ranked: list[str]) -> str:
    """List the rare words and names that could pass for typos."""
    near = defaultdict(list)
    for word in ranked[:MISTAKEN_FOR]:
        for form in shortened(word, 1):
            near[form].append(word)

    def passes(rare: str) -> bool:
        others = {word for form in shortened(rare, 1) for word in near.get(form, ())}
        return any(len(slips(rare, word)) == 1 for word in others if word + "s" != rare)

    rare = {word.lower() for word in scowl(RARE_LISTS)}.difference(ranked)
    return "\n".join(sorted(w for w in rare if re.fullmatch("[a-z]{4,}", w) and passes(w)))


def singular(word: str, wordnet: WordNetCorpusReader, regular: Language) -> str:
    """Find a singular by WordNet's morphology, or by its ending if WordNet lacks the word."""

    def uses(form: str, part: str | None = None) -> int:
        return sum(each.count() + 1 for each in wordnet.lemmas(form, part) if each.name() == form)

    bases = [base for base in wordnet._morphy(word, "n") if base != word and uses(base, "n")]
    bases = [b for b in bases if b in regular.ranks and len(b) > 2 and regular.singular(b) == b]
    if not bases or word.endswith("ss") or regular.is_name(word) or word in regular.stopwords:
        return word if uses(word) else regular.singular(word)
    is_exception = word in wordnet._exception_map["n"]
    if word.endswith("s") and not (is_exception and word.endswith("ves")):
        return max([*bases, word[:-1]], key=uses)  # "soles" are seldom sols
    # "Cola" and "dui" are seldom plurals, unlike "teeth", which changes only within.
    sure = word[-1] in ("s", bases[0][-1]) or (len(word) > 4 and not uses(word))
    return bases[0] if sure else word


def irregulars(
    wordnet: WordNetCorpusReader, regular: Language, written: set[str]
) -> dict[str, str]:
    """Give the singulars that the endings alone get wrong."""
    found = {word: singular(word, wordnet, regular) for word in regular.ranks}
    acronyms = (word.lower() for word in written if re.fullmatch("[A-Z]{2,}s", word))
    found |= {word: word[:-1] for word in acronyms if word not in written}
    return {word: base for word, base in sorted(found.items()) if base != regular.singular(word)}


def namesakes(language: Language, names: set[str]) -> list[str]:
    """List the names and acronyms that look like plurals."""
    whole = (name for name in names if name.istitle() or name.isupper())
    return sorted(name for name in whole if language.singular(name.lower()) != name.lower())


def main() -> None:
    levels = word_levels()
    in_scowl = scowl(f"*.{level}" for level in range(RAREST_LEVEL + 1))
    with princeton() as wordnet:
        noun_index(wordnet).save(DATA / "nouns.json.gz")
        synsets = list(wordnet.all_synsets())
        lemmas = {name for synset in synsets for name in synset.lemma_names()}
        real, written = {*levels, *lemmas}, in_scowl | lemmas
        ranked = [word for word in ranked_words(synsets, levels) if word in real]
        regular = replace(english(), dictionary=dictionary(ranked, written), irregulars={})
        language = replace(regular, irregulars=irregulars(wordnet, regular, written))
    forms = {
        "rarities": rarities(ranked),
        "irregulars": language.irregulars,
        "namesakes": namesakes(language, {n for n in in_scowl if n.istitle() or n in lemmas}),
    }
    for name, text in {
        "english.txt.gz": language.dictionary,
        "forms.json.gz": json.dumps(forms),
    }.items():
        (DATA / name).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
