"""The open word lists that the bundled data is built from, where Debian puts them."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

WORDNET = Path("/usr/share/wordnet")  # apt install wordnet-base
SCOWL = Path("/usr/share/dict/scowl")  # apt install scowl
DATA = Path(__file__).parents[1] / "woffle" / "data"

LEXICOGRAPHER_FILES = 45
DIALECTS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
RAREST_LEVEL = 70  # SCOWL's higher levels hold many words that are likelier to be typos


class Princeton(WordNetCorpusReader):  # type: ignore[misc]
    """A reader that does not look for NLTK's own download of WordNet to map itself to."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None


@contextmanager
def princeton(folder: Path = WORDNET) -> Iterator[WordNetCorpusReader]:
    """Read Princeton's files, with numbers standing in for the `lexnames` that Debian omits."""
    with tempfile.TemporaryDirectory() as copy, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        names = "".join(f"{n:02} {n} 0\n" for n in range(LEXICOGRAPHER_FILES))
        Path(copy, "lexnames").write_text(names)
        nltk.data.path.append(copy)
        yield Princeton(copy, None)


def word_levels(folder: Path = SCOWL) -> dict[str, int]:
    """Give each English word its SCOWL level, from 10 (the commonest) to 70."""
    files = [(int(path.suffix[1:]), path) for d in DIALECTS for path in folder.glob(f"{d}-*")]
    return {
        word.replace("'", ""): level
        for level, path in sorted(files, reverse=True)
        if level <= RAREST_LEVEL
        for word in path.read_text("utf-8").lower().split()
        if not word.endswith("'s") or "contractions" in path.name
    }
