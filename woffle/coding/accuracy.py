"""How often the coder is right: for one text, as a chance, and in all, by cross-validation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from woffle._core.vectors import Floats
from woffle.stage import Frozen

USUAL = np.array([-1.4, 2.2, 4.5])  # log odds of being right: a base, by support, and by lead
TRUST = np.array([3.0, 0.5, 0.2])  # the precision of each, which checked texts have to outweigh
NAMES_ALONE = np.array([-0.9, 0.4, 8.5])  # the same as `USUAL`, where only names have taught
LEVELS = (0.9, 0.95)  # the accuracies for which a least score is found
CONFUSIONS = 5
Z = 1.96  # for an interval of 95%


def chances(evidence: Floats, odds: Floats) -> Floats:
    """Turn each verdict's support and lead into the chance that it is right."""
    return np.asarray(1 / (1 + np.exp(-odds[0] - (evidence * odds[1:]).sum(axis=1))))


def learn_odds(evidence: Floats, right: Floats) -> Floats:
    """Move from the usual odds as far as some checked verdicts warrant: a logistic regression."""
    terms, odds = np.c_[np.ones(len(right)), evidence], USUAL
    curvature = terms.T @ terms / 4 + np.diag(TRUST)  # never too small, so no step overshoots
    for _ in range(200):
        slope = terms.T @ (right - chances(evidence, odds)) + TRUST * (USUAL - odds)
        odds = odds + np.linalg.solve(curvature, slope)
    return odds.round(4)


def _least_score(scores: Floats, right: Floats, level: float) -> float | None:
    """Find the lowest score from which texts reach an accuracy, even with one more mistake."""
    floors = (float(floor) for floor in np.unique(scores))
    return next(
        (f for f in floors if right[scores >= f].sum() >= level * (1 + np.sum(scores >= f))), None
    )


@dataclass(frozen=True, eq=False, repr=False)
class Accuracy(Frozen):
    """What the coded texts showed, when each was coded again by a model that had not seen it."""

    checked: int  # distinct texts
    right: int
    acceptable: list[tuple[float, float | None, float]]  # accuracy, least score, share of rows
    confused: list[tuple[str, str, int]]  # two categories, and the texts that got the wrong one
    conflicts: list[tuple[str, ...]]  # a text, and the categories it was coded to, commonest first

    @classmethod
    def of(
        cls,
        pairs: Sequence[tuple[str, str]],
        scores: Floats,
        uncoded: tuple[Floats, Floats],
        conflicts: list[tuple[str, ...]],
    ) -> Self:
        """Sum up pairs of true and guessed labels, given the `uncoded` texts' scores and rows."""
        right = np.array([true == guessed for true, guessed in pairs], float)
        others, rows = uncoded if uncoded[1].any() else (scores, np.ones(len(scores)))
        floors = [(level, _least_score(scores, right, level)) for level in LEVELS]
        acceptable = [
            (
                level,
                floor,
                0.0 if floor is None else float(rows[others >= floor].sum() / rows.sum()),
            )
            for level, floor in floors
        ]
        mistakes = Counter(sorted((min(p), max(p)) for p in pairs if p[0] != p[1]))
        confused = [(*pair, n) for pair, n in mistakes.most_common(CONFUSIONS) if n > 1]
        return cls(len(pairs), int(right.sum()), acceptable, confused, conflicts)

    @property
    def estimate(self) -> float | None:
        """The share that was right, or None if no text was coded."""
        return self.right / self.checked if self.checked else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval.

        >>> [round(end, 3) for end in Accuracy(100, 80, [], [], []).interval]
        [0.711, 0.867]
        """
        variance = self.right * (self.checked - self.right) / max(self.checked, 1)
        centre, reach = self.right + Z**2 / 2, Z * (variance + Z**2 / 4) ** 0.5
        return (centre - reach) / (self.checked + Z**2), (centre + reach) / (self.checked + Z**2)
