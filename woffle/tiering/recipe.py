"""The stages and settings that a tree grows by, and how a user's own stages fit in."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from woffle._core.settings import as_count
from woffle._core.vectors import Floats, Ids, Vectors, as_dense
from woffle.clustering.linking import cut
from woffle.embedding import pooling
from woffle.embedding.keywords import emphasise
from woffle.embedding.models import Model
from woffle.labelling import cascading
from woffle.labelling.members import Label, Members, Step
from woffle.parsing.cleaning import Parser, with_rules_read
from woffle.stage import settings_of

MOST_TIERS = 8

Embedder = Callable[[list[str]], Vectors]
Labeller = Callable[[list[str], Ids], Iterable[str | Label]] | cascading.Cascade


class Recipe(NamedTuple):
    """The arguments of `hierarchy` that do not depend on its rows."""

    parse: Parser
    embed: Embedder
    label: Labeller | None
    tiers: int
    depths: Sequence[float] | None
    exact: bool

    def checked(self) -> "Recipe":
        """Refuse bad settings, and read any rule files now, since they may change later."""
        stages = {"parse": self.parse, "embed": self.embed, "label": self.label or cascading.label}
        for name, given in stages.items():
            if not callable(given):
                raise TypeError(f"{name} is {given!r}; it must be a stage, or any function")
        count = as_count("tiers", self.tiers) if self.depths is None else len(self.depths)
        if not 0 < count <= MOST_TIERS:
            raise ValueError(f"{count} tiers are asked for; there can be from 1 to {MOST_TIERS}")
        for depth in self.depths or ():
            cut(np.empty((0, 4)), depth)
        return self._replace(parse=with_rules_read(self.parse))

    @property
    def is_fasttext(self) -> bool:
        """Whether the embedder is woffle's own, whose words can be weighed for a corpus."""
        return settings_of(self.embed, pooling.embed, emphasise) is not None

    @property
    def model(self) -> Model:
        """The user's fastText model, or None for the bundled one."""
        return (settings_of(self.embed, pooling.embed, emphasise) or {}).get("model")

    def vectors(self, forms: list[str], typed: Sequence[str] | None = None) -> Floats:
        """Embed parsed texts, and check what a user's embedder gives."""
        if self.is_fasttext or not forms:
            return emphasise(forms, self.model, typed=typed)
        vectors = as_dense(self.embed(forms)).astype(np.float32, copy=False)
        if len(vectors) != len(forms):
            raise ValueError(
                f"embed gave {len(vectors)} rows for {len(forms)} texts; give one each"
            )
        return vectors

    def step(self, texts: Sequence[str], ids: Ids) -> Step | None:
        """Turn a user's stand-in for `label` into a step that names one tier's groups."""
        label = self.label
        if label is None or isinstance(label, cascading.Cascade):
            return label
        if (settings := settings_of(label, cascading.label, cascading.explain)) is not None:
            return settings.get("step")
        found = list(label(list(texts), ids + 1))
        if len(found) != len(texts):
            raise ValueError(
                f"label gave {len(found)} labels for {len(texts)} texts; give one each"
            )
        names = dict(zip(texts, found, strict=True))

        def step(members: Members) -> Label | None:
            name = names[members[0]]
            return cascading.as_label(name, label, members) if name else None

        return step
