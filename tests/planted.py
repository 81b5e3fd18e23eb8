"""Trees whose groups and labels are set by the test, whatever `hierarchy` would make of them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from woffle import Label, hierarchy
from woffle._core.vectors import as_bytes, as_weights, totals
from woffle.schemes.rows import Column
from woffle.schemes.table import NO_GROUP, Scheme
from woffle.schemes.tree import Tree

SHOP = {
    "red wine": ("wine", "drink"),
    "white wine": ("wine", "drink"),
    "rosé wine": ("wine", "drink"),
    "lager": ("beer", "drink"),
    "stout": ("beer", "drink"),
    "green tea": ("tea", "drink"),
    "steel gate": ("steel", "metal"),
    "steel post": ("steel", "metal"),
    "copper pipe": ("copper", "metal"),
    "tuba": ("tuba", "tuba"),
}
MARKUP = [
    "</script><script>document.title='run'</script>",
    "<img src=x onerror=\"document.title='run'\">",
    "<!--<script>",
    "<b>x</b> &amp; $data {share}",
    "__proto__",
]


def planted(above, rows=None, *, weights=None, step="common word", exact=True, spellings=None):
    """Give each text a group, its own unless it is in `spellings`, under the labels `above` it."""
    spellings = spellings or {}
    column = Column.of(list(above) if rows is None else rows)
    depth = 1 + max(map(len, above.values()), default=0)
    paths, ids = np.full((len(column.texts), depth), NO_GROUP), {}
    for tier in range(depth):
        for place, text in enumerate(column.texts):
            if text in above:
                paths[place, tier] = ids.setdefault(
                    (tier, (spellings.get(text, text), *above[text])[tier]), len(ids) + 1
                )
    labels = {
        id: Label(name, step, 0.75) if tier else Label(name, "spelling", 1.0)
        for (tier, name), id in ids.items()
    }
    vectors = np.random.default_rng(0).normal(size=(len(ids) + 1, 40))[paths].sum(axis=1)
    counts = totals(as_weights(weights, len(column.rows)), column.rows)
    scheme, scores = Scheme.along(paths, labels), 1.0 * (paths[:, 0] != NO_GROUP)
    return Tree(column, paths, scheme, scores, counts, as_bytes(vectors), paths, exact)


def grafted(above, rows=None, **settings):
    """Plant groups in a real `Hierarchy`, which can read, assign and be edited."""
    tree = planted(above, rows, **settings)
    parts = {name: getattr(tree, name) for name in ("paths", "grown", "scheme", "text_scores")}
    return replace(hierarchy(tree.column.values, weights=settings.get("weights")), **parts)


def numbered(texts, *sizes):
    """Plant so many texts, in tiers whose groups hold so many texts each."""
    return planted({f"text {n}": [f"{size}s {n // size}" for size in sizes] for n in range(texts)})


def check_sound(tree):
    """Tiers nest, one label means one group, and only the last row is in no group."""
    for below, above in pairwise(tree.tiers):
        assert len(set(zip(below, above, strict=True))) == len(set(below))
    for number, labels in enumerate(tree.tiers, start=1):
        named = [group.label.casefold() for group in tree.groups if group.tier == number]
        assert sorted(named) == sorted({label.casefold() for label in labels} - {""})
        assert labels[-1] == ""
        assert all(labels[:-1])
    assert sorted(tree.scheme) == [group.id for group in tree.groups]
