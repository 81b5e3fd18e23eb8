"""Making a log's edits, in order, and the tree that they leave."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import chain, count
from typing import TypeVar

import numpy as np

from woffle._core.vectors import Floats, Ids
from woffle.language.words import tidy
from woffle.review.draft import Draft
from woffle.schemes.log import RENAMED, Edit, Log
from woffle.schemes.table import NO_GROUP, Category, Scheme
from woffle.schemes.tree import Tree

Edited = TypeVar("Edited", bound=Tree)


def homes_of(paths: Ids) -> Ids:
    """Give the finest group on each path."""
    return np.asarray(paths[np.arange(len(paths)), (paths != NO_GROUP).argmax(axis=1)])


def log_of(tree: Tree) -> Log:
    """Give a tree's log, or begin one."""
    if tree.log:
        return tree.log
    words = "\n".join([*tree.column.texts, *tree.scheme.labels]).encode(errors="replace")
    origin = "w" + sha256(words + tree.paths.astype("<i8").tobytes()).hexdigest()[:10]
    last_id = int(tree.scheme.ids.max(initial=0))
    return Log(origin, tree.scheme, homes_of(tree.paths), tree.text_scores, last_id=last_id)


def _correct(draft: Draft, edit: Edit, texts: list[int], ids: Iterator[int]) -> None:
    """Move texts with their finest group if they are all of it, and otherwise out of it."""
    target, home = draft.heir(edit.target), max(map(draft.home, texts))
    is_whole = home != NO_GROUP and draft.sizes[home] == sum(
        draft.home(text) == home for text in texts
    )
    if is_whole and target in draft.lineage(home):
        target = home
    elif is_whole and draft.groups[target].tier > 1:
        draft.move([home], target, ids)
        target = home
    else:
        own = Category(0, 0, NO_GROUP, tidy(edit.texts[0]), "spelling")
        target = draft.bridge(own, target, ids)
    for text in texts:
        draft.place(text, target)


def perform(draft: Draft, edit: Edit, positions: Mapping[str, int], ids: Iterator[int]) -> None:
    """Make one edit, taking from `ids` for any groups that it needs."""
    texts, groups = [positions[text] for text in edit.texts], list(edit.groups)
    if edit.kind == "rename":
        for id in groups:
            draft.put(draft.groups[id]._replace(label=edit.label, step=RENAMED, coverage=1.0))
    elif edit.kind == "merge":
        draft.merge(groups[0], edit.target)
    elif edit.kind == "correct":
        _correct(draft, edit, texts, ids)
    elif edit.kind == "extend":
        for group in edit.added.categories() if edit.added else ():
            draft.put(group)
        for text, home in zip(texts, edit.homes, strict=True):
            draft.place(text, home)
    else:
        draft.move(groups, draft.heir(edit.target), ids)


def _fits(draft: Draft, edit: Edit, positions: Mapping[str, int]) -> bool:
    """Make an edit again, and tell whether it found and made the groups that it did at first."""
    ids = chain(edit.made, count(-2, -1))
    try:
        perform(draft, edit, positions, ids)
    except KeyError:
        return False
    return next(ids) == -2


def replayed(log: Log, positions: Mapping[str, int]) -> tuple[Draft, list[Edit]]:
    """Make a log's edits, and list any that cannot stand without one that was taken out."""
    draft = Draft(log)
    for edit in log.edits:
        if not _fits(draft, edit, positions):
            return draft, [edit]
    renames = {id: edit for edit in log.edits if edit.kind == "rename" for id in edit.groups}
    named = ((draft.groups[id], edit) for id, edit in renames.items() if draft.sizes[id])
    return draft, [edit for group, edit in named if draft.holders(group.label, group.tier)[1:]]


def _coverages(scheme: Scheme, paths: Ids, log: Log, weights: Floats) -> Floats:
    """Let each fitted label cover none of the rows that have joined it since."""
    places, rows = scheme.places(paths).ravel() + 1, np.maximum(weights, 1e-9).repeat(scheme.depth)
    stayed = rows * (paths == log.scheme.paths(log.homes)).ravel()
    own, held = (np.bincount(places, part, len(scheme) + 1)[1:] for part in (stayed, rows))
    is_fitted = np.isin(scheme.ids, log.scheme.ids) & (np.array(scheme.steps, object) != RENAMED)
    shares = np.divide(own, held, out=np.ones(len(scheme)), where=is_fitted & (held > 0))
    return np.asarray(scheme.coverages * shares)


def edited(tree: Edited, log: Log, draft: Draft) -> Edited:
    """Give the tree that a log leaves, from the draft in which its edits were made."""
    live = (group for id, group in draft.groups.items() if draft.sizes[id])
    scheme = Scheme.of((g._replace(parent=draft.parent(g.id)) for g in live), draft.depth)
    homes, places = np.unique(draft.homes, return_inverse=True)
    paths = scheme.paths(np.array(list(map(draft.heir, homes.tolist())), np.int64))[places]
    scheme = replace(scheme, coverages=_coverages(scheme, paths, log, tree.weights))
    scores = log.scores.copy()
    scores[[tree.positions[text] for text in log.corrections]] = 1
    scores[np.isin(paths[:, 0], [edit.groups[0] for edit in log.edits if edit.kind == "move"])] = 1
    return replace(tree, paths=paths, scheme=scheme, text_scores=scores, log=log)
