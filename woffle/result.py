"""A `Hierarchy`: texts in their groups, with the frozen stages that put them there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

from numpy.typing import NDArray

from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, as_bytes
from woffle.codebook.saving import write_codebook
from woffle.codebook.sources import Source
from woffle.coding.accuracy import Accuracy
from woffle.coding.coder import Coder
from woffle.embedding.learning import Encoder
from woffle.language.readings import Readings
from woffle.language.words import has_words
from woffle.review import requests
from woffle.review.applying import apply_review
from woffle.review.decisions import Sheet, read_review
from woffle.review.editing import Editor
from woffle.review.extending import extended
from woffle.review.sheets import check_no_decisions, month_sheet, review_sheet
from woffle.review.texts import with_texts
from woffle.schemes.assigning import Assigner, Assignment, Encode, Read
from woffle.schemes.bundled import everyday_words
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
    source: Source = field(default_factory=Source, kw_only=True)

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
    def _readings(self) -> Readings:
        return self.read(self.column.texts)

    @cached_property
    def spelling_keys(self) -> list[str]:
        """For each distinct text, a key that its spellings share."""
        return self._readings.keys

    @cached_property
    def _assigner(self) -> Assigner:
        """Assign as a codebook will, by a copy that no later model can change."""
        encode = self.encode
        if isinstance(encode, Encoder):
            encode = encode.portable(everyday_words())
        return Assigner(self, self._readings, self.read, encode, self.coder)

    @property
    def notes(self) -> list[str]:
        if self.accuracy is None:
            return []
        return [*conflict_notes(self.accuracy), *accuracy_notes(self.accuracy)]

    def assign(self, texts: Texts) -> Assignment:
        """Place texts in these groups, as deep as the evidence allows; nonsense is left blank."""
        return self._assigner(texts)

    def _knowing(self, texts: Iterable[str]) -> Self:
        """Take in any of some texts that are new, with no rows and in no group."""
        if not (new := sorted(set(texts) - self.positions.keys())):
            return self
        readings, encode = self.read(new), self._assigner.encode
        encode = encode.knowing(readings) if isinstance(encode, Encoder) else encode
        longer = with_texts(self, new, as_bytes(encode(readings)))
        return replace(longer, encode=encode)

    def extend(self, texts: Texts, *, new_categories: bool = False) -> Self:
        """Add new texts where `assign` puts them; the unmatched only in `new_categories`."""
        rows = [text for text in as_texts(texts) if text not in self.positions and has_words(text)]
        placed = self.assign(rows)
        unmatched = [text for text, top in zip(rows, placed.tiers[-1], strict=True) if not top]
        new = self.regrow(unmatched) if new_categories and unmatched else None
        if not new and len(unmatched) == len(rows):
            return self
        return extended(self._knowing(set(rows) - set(() if new else unmatched)), rows, placed, new)

    def correct(self, labels: Mapping[str, Named]) -> Self:
        """Put texts, fitted or not, in groups for good. An unknown label makes a new category."""
        return requests.correct(self._knowing(requests.texts_of(labels)), labels)

    def rename(self, named: Named, label: str, tier: int | None = None) -> Self:
        """Give a group, and its repeats in other tiers, a label that no other of its tier has."""
        return requests.rename(self, self.group(named, tier), label)

    def merge(self, named: Named, into: Named, tier: int | None = None) -> Self:
        """Put a group's texts in another of its tier, which keeps its id, label and parent."""
        return requests.merge(self, named, into, tier)

    def move(self, named: Named, to: Named, tier: int | None = None) -> Self:
        """Put a group under one of a broader tier. An unknown label makes a new category."""
        return requests.move(self, named, to, tier)

    def split(self, named: Named, tier: int | None = None) -> Self:
        """Put a group's parts in its place, each as a group of its tier."""
        return requests.split(self, self.group(named, tier))

    def undo(self, *numbers: int) -> Self:
        """Take back the `edits` that have these numbers, or else the last."""
        if not self.edits:
            raise ValueError("there are no edits to undo")
        return Editor(self, numbers or [self.edits[-1].number]).finish()

    def review(self, path: FilePath, texts: Texts | None = None) -> None:
        """Write a sheet for a reviewer's decisions: of the groups, or of any new `texts`."""
        check_no_decisions(path)
        placed = None if texts is None else self.assign(texts)
        sheet = review_sheet(self) if placed is None else month_sheet(self, placed)
        write_table(sheet, path)

    def apply(self, path: FilePath | Sheet) -> tuple[Self, list[str]]:
        """Make an edited sheet's decisions, and list those that do not apply, with the reasons."""
        sheet = path if isinstance(path, Sheet) else read_review(path)
        texts = (entry.text for entry in sheet.entries if entry.text and entry.decisions)
        return apply_review(self._knowing(texts), sheet)

    def save(self, path: FilePath) -> None:
        """Write a codebook for `load`, whole or not at all. It holds the texts."""
        held = (each.name for each in fields(self) if each.name not in ("regrow", "source"))
        parts = {name: getattr(self, name) for name in held} | {"encode": self._assigner.encode}
        with self.source.saving(path):
            write_codebook(path, parts)

    def why(self, named: Named, tier: int | None = None) -> str:
        """Say why a group has its name."""
        return why(self, self.group(named, tier))

    def report(self, path: FilePath, *, codebook: FilePath | None = None) -> None:
        """Write one HTML file that explores and reviews the groups offline. It holds the texts.

        The page names the `codebook` in the command that applies its edits.
        """
        write_report(self, path, codebook or self.source.path)

    def __repr__(self) -> str:
        return outline(self)

    def _repr_html_(self) -> str:
        return outline_html(self)
