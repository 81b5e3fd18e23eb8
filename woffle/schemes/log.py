"""A reviewer's edits, as a log over the scheme that they were made to."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from woffle._core.vectors import Floats, Ids
from woffle.schemes.table import NO_GROUP, Scheme
from woffle.stage import Frozen

RENAMED = "renamed"  # the step of a label that a reviewer chose


@dataclass(frozen=True, repr=False)
class Edit(Frozen):
    """One decision: to rename, merge, move or split `groups`, to correct `texts`, or to extend."""

    kind: str
    summary: str
    groups: tuple[int, ...] = ()
    target: int = NO_GROUP
    tier: int = 0  # for a correction, the finest tier into which like texts may follow it
    label: str = ""
    texts: tuple[str, ...] = ()  # for a correction, the text that was named, then its spellings
    added: Scheme | None = None  # the groups that extending brings
    homes: tuple[int, ...] = ()  # and the finest group of each of its texts
    number: int = 0
    made: tuple[int, ...] = ()  # the ids of the groups that it had to make
    cell: str = ""  # which cell of which sheet asked for it
    value: str = ""  # and what that cell held

    def __repr__(self) -> str:
        return f"<Edit {self.number}: {self.summary}>"


@dataclass(frozen=True, eq=False, repr=False)
class Log(Frozen):
    """A tree as it was before any edit, and the `edits`. No number or id is ever used twice."""

    origin: str  # a digest of that tree, by which a sheet knows its codebook
    scheme: Scheme  # with the categories that were added since, empty
    homes: Ids  # each text's finest group
    scores: Floats
    edits: tuple[Edit, ...] = ()
    last_number: int = 0
    last_id: int = 0
    withdrawn: frozenset[str] = frozenset()  # the names of the edits that a page has undone
    idle: dict[str, str] = field(default_factory=dict)  # cells that asked for what was so already

    @property
    def stamp(self) -> str:
        """Name this codebook as it stands."""
        return f"{self.origin}-{self.last_number}"

    @cached_property
    def corrections(self) -> dict[str, Edit]:
        """The latest correction of each text that has one."""
        return {text: edit for edit in self.edits if edit.kind == "correct" for text in edit.texts}

    def heirs(self, ids: Ids) -> Ids:
        """Follow ids from before the edits through any merges."""
        for edit in self.edits:
            if edit.kind == "merge":
                ids = np.where(ids == edit.groups[0], edit.target, ids)
        return ids
