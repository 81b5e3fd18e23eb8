"""A `Hierarchy`: texts in their groups, with the frozen stages that put them there."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from numpy.typing import NDArray

from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, as_bytes
from woffle.codebook.saving import write_codebook
from woffle.coding.accuracy import Accuracy
from woffle.coding.coder import Coder
from woffle.embedding.learning import Encoder
from woffle.language.words import has_words
from woffle.schemes.assigning import Assigner, Assignment, Encode, Read
from woffle.schemes.editing import Edits
from woffle.schemes.extending import extended
from woffle.schemes.reviewing import apply_review, read_review, review_sheet
from woffle.schemes.rows import Column
from woffle.schemes.spellings import Things
from woffle.schemes.table import NO_GROUP, Tiers
from woffle.schemes.tree import Named, Tree
from woffle.tables import write_table
from woffle.views.accuracy import accuracy_notes, conflict_notes
from woffle.views.outline import outline, outline_html
from woffle.views.report import write_report
from woffle.views.wording import why


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy(Tree):
    """Texts in named groups, nested in tiers. It never changes: each edit gives a new one."""

    read: Read
    encode: Encode
    regrow: Callable[[list[str]], Tree]  # groups the texts that `extend` adds
    coder: Coder | None = None  # these two come from `classify`
    accuracy: Accuracy | None = None

    @classmethod
    def of(
        cls,
        column: Column,
        counts: Floats,
        things: Things,
        points: NDArray[Any],
        named: Tiers,
        read: Read,
        encode: Encode,
        regrow: Callable[[list[str]], Tree],
        exact: bool = True,
    ) -> Self:
        """Gather what the stages gave for each thing, and hand it on to the thing's texts."""
        paths, scores = things.for_texts(named.paths, NO_GROUP), things.for_texts(named.scores)
        rows, vectors = (column, paths, named.scheme, scores), things.for_texts(as_bytes(points))
        return cls(*rows, counts, vectors, paths, exact, read, encode, regrow)

    @cached_property
    def _assigner(self) -> Assigner:
        """Assign as a codebook will, by word vectors that no later model can change."""
        encode = self.encode.portable() if isinstance(self.encode, Encoder) else self.encode
        return Assigner(self, self.read, encode, self.coder)

    @property
    def notes(self) -> list[str]:
        if self.accuracy is None:
            return []
        return [*conflict_notes(self.accuracy), *accuracy_notes(self.accuracy)]

    def assign(self, texts: Texts) -> Assignment:
        """Place texts in these groups, as deep as the evidence allows; nonsense is left blank."""
        return self._assigner(texts)

    def extend(self, texts: Texts) -> Self:
        """Add the texts that `assign` leaves unmatched, in new groups; no old id or label moves."""
        rows = as_texts(texts)
        unmatched = [t for t, top in zip(rows, self.assign(rows).tiers[-1], strict=True) if not top]
        new = self.regrow([text for text in unmatched if has_words(text)])
        if not new.scheme:
            return self
        readings, encode = self.read(new.column.texts), self._assigner.encode
        encode = encode.knowing(readings) if isinstance(encode, Encoder) else encode
        return replace(extended(self, new, as_bytes(encode(readings))), encode=encode)

    def rename(self, named: Named, label: str, tier: int | None = None) -> Self:
        """Give a group a label that no other group of its tier has."""
        edits = Edits(self)
        edits.rename(self.group(named, tier), label)
        renamed, refused = edits.made()
        if refused:
            raise ValueError(*refused.values())
        return renamed

    def merge(self, named: Named, into: Named, tier: int | None = None) -> Self:
        """Put a group's texts in another of its tier, which keeps its id, label and parent."""
        tier = tier or min(self.group(named).tier, self.group(into).tier)
        edits = Edits(self)
        edits.merge(self.group(named, tier), self.group(into, tier))
        return edits.made()[0]

    def move(self, named: Named, to: Named, tier: int | None = None) -> Self:
        """Put a group under one of a broader tier. A group that is left empty goes."""
        group = self.group(named, tier or min(self.group(named).tier, self.group(to).tier - 1 or 1))
        above = [g.tier for g in self.groups if g.label == to and g.tier > group.tier]
        edits = Edits(self)
        edits.move(group, self.group(to, min(above, default=None)))
        return edits.made()[0]

    def review(self, path: FilePath) -> None:
        """Write a sheet of the groups, with empty columns for a reviewer's decisions."""
        write_table(review_sheet(self), path)

    def apply(self, path: FilePath) -> tuple[Self, list[str]]:
        """Make an edited sheet's decisions, and list those that do not apply, with the reasons."""
        return apply_review(self, read_review(path))

    def save(self, path: FilePath) -> None:
        """Write a codebook for `load`, whole or not at all. It holds the texts."""
        parts = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "regrow"}
        write_codebook(path, parts | {"encode": self._assigner.encode})

    def why(self, named: Named, tier: int | None = None) -> str:
        """Say why a group has its name."""
        return why(self, self.group(named, tier))

    def report(self, path: FilePath) -> None:
        """Write one HTML file that explores and reviews the groups offline. It holds the texts."""
        write_report(self, path)

    def __repr__(self) -> str:
        return outline(self)

    def _repr_html_(self) -> str:
        return outline_html(self)
