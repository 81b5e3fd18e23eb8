"""Build the bundled dictionary and noun index: `python tools/index_words.py`."""

import gzip

from phrases import ranked_words
from sources import DATA, princeton, word_levels

from woffle import noun_index


def main() -> None:
    with princeton() as wordnet:
        noun_index(wordnet).save(DATA / "nouns.json.gz")
        synsets = list(wordnet.all_synsets())
    levels = word_levels()
    real = {*levels, *(name for synset in synsets for name in synset.lemma_names())}
    words = "\n".join(word for word in ranked_words(synsets, levels) if word in real)
    (DATA / "english.txt.gz").write_bytes(gzip.compress(words.encode(), mtime=0))


if __name__ == "__main__":
    main()
