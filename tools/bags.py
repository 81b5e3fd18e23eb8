"""Ragged lists: the words of texts, or the n-grams of words."""

from itertools import chain
from typing import Any

import numpy as np
import torch


class Bags:
    """Ragged lists of row numbers, from which a batch can be taken quickly."""

    def __init__(self, lists: list[Any]) -> None:
        self.sizes = torch.tensor([len(rows) for rows in lists])
        self.starts = self.sizes.cumsum(0) - self.sizes
        self.rows = torch.from_numpy(np.fromiter(chain.from_iterable(lists), np.int64))

    def take(self, chosen: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Give the chosen lists joined, and where each starts."""
        sizes = self.sizes[chosen]
        offsets = sizes.cumsum(0) - sizes
        shifts = (self.starts[chosen] - offsets).repeat_interleave(sizes)
        return self.rows[shifts + torch.arange(len(shifts))], offsets
