"""What `assign` keeps of its batches: counts to report, and the texts for a review sheet."""

from collections import Counter
from dataclasses import dataclass, field

from woffle.review.sheets import DOUBTFUL
from woffle.schemes.rows import Rows
from woffle.views.wording import counted


@dataclass
class Tally:
    """Rows by their broadest label, and by their text if they are `new` and `keeps_texts`."""

    keeps_texts: bool
    totals: Counter[str] = field(default_factory=Counter)
    new: Counter[str] = field(default_factory=Counter)
    unmatched: int = 0
    doubtful: int = 0

    def add(self, texts: list[str], placed: Rows) -> None:
        self.totals.update(placed.tiers[-1])
        for text, label, score in zip(texts, placed.tiers[-1], placed.scores, strict=True):
            if score < 1 and text.strip():
                self.unmatched += not label
                self.doubtful += bool(label) and score < DOUBTFUL
                if self.keeps_texts:
                    self.new[text] += 1

    def __str__(self) -> str:
        rows = counted(self.totals.total(), "row")
        said = f"{rows} assigned: {self.unmatched:,} unmatched, {self.doubtful:,} doubtful"
        is_advised = (self.unmatched or self.doubtful) and not self.keeps_texts
        return said + "; --review FILE lists them" * bool(is_advised)
