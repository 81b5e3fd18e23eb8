"""Edits as a program asks for them, one at a time, with groups named by label, id or `Group`."""

from collections.abc import Mapping

from woffle._core.texts import as_texts
from woffle.review.editing import Editor
from woffle.review.renaming import new_label
from woffle.review.replaying import Edited
from woffle.schemes.tree import Group, Named


def texts_of(labels: Mapping[str, Named]) -> list[str]:
    """List the texts of some corrections, and refuse a blank one."""
    if not hasattr(labels, "items"):
        raise TypeError(f"corrections are a {type(labels).__name__}; pass {{text: label}}")
    texts = as_texts([text for text, _ in labels.items()])
    if not all(map(str.strip, texts)):
        raise ValueError("a blank text is in no group; leave it out of the corrections")
    return texts


def correct(tree: Edited, labels: Mapping[str, Named]) -> Edited:
    """Correct the commonest texts first, so that each takes its rarer spellings along."""
    editor, named = Editor(tree), (to for _, to in labels.items())
    pairs = zip(texts_of(labels), named, strict=True)
    for text, to in sorted(pairs, key=lambda pair: -tree.weights[tree.positions[pair[0]]]):
        if isinstance(to, str):
            found = editor.draft.find(new_label(to))
            editor.correct(text, found[-1] if found else editor.category(to))
        else:
            editor.correct(text, tree.group(to).id)
    return editor.finish()


def rename(tree: Edited, group: Group, label: str) -> Edited:
    editor = Editor(tree)
    if refused := editor.rename({group.id: label}):
        raise ValueError(*refused.values())
    return editor.finish()


def merge(tree: Edited, named: Named, into: Named, tier: int | None) -> Edited:
    editor, tier = Editor(tree), tier or min(tree.group(named).tier, tree.group(into).tier)
    editor.merge(tree.group(named, tier).id, tree.group(into, tier).id)
    return editor.finish()


def move(tree: Edited, named: Named, to: Named, tier: int | None) -> Edited:
    """Take the group in the broadest tier from which it can move, and the nearest target above."""
    editor, depth = Editor(tree), tree.scheme.depth
    found = editor.draft.find(new_label(to)) if isinstance(to, str) else [tree.group(to).id]
    top = tree.scheme[found[-1]].tier if found else depth
    tiers = (
        [tree.scheme[id].tier for id in editor.draft.find(named)] if isinstance(named, str) else []
    )
    tier = tier or max((t for t in tiers if t < top), default=None)
    group = tree.group(named, tier)
    above = [id for id in found if tree.scheme[id].tier > group.tier]
    is_new = isinstance(to, str) and not above and group.tier < depth
    is_new &= all(id == group.id or tree.scheme[id].tier < group.tier for id in found)
    target = editor.category(str(to)) if is_new or not found else (above or found[::-1])[0]
    editor.move(group.id, target)
    return editor.finish()


def split(tree: Edited, group: Group) -> Edited:
    editor = Editor(tree)
    editor.split(group.id)
    return editor.finish()
