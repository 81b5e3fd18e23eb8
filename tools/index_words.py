"""Build the bundled dictionary and noun index: `python tools/index_words.py`."""

import gzip

from sources import DATA, RAREST_LEVEL, princeton, word_levels
from toolz import groupby

from woffle import noun_index


def main() -> None:
    with princeton() as wordnet:
        noun_index(wordnet).save(DATA / "nouns.json.gz")
        names = {name for synset in wordnet.all_synsets() for name in synset.lemma_names()}
    common = (name for name in names if name.isalpha() and name.islower())
    levels = dict.fromkeys(common, RAREST_LEVEL) | word_levels()
    by_level = sorted(groupby(levels.get, sorted(levels)).items())
    lines = "".join(f"{level} {' '.join(words)}\n" for level, words in by_level)
    (DATA / "english.txt.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))


if __name__ == "__main__":
    main()
