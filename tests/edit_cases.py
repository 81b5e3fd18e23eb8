"""One table of edits and what they leave, for Python and for the report page alike.

An edit is a verb, a group as (tier, label) or a text, and what it is given. A case expects the
labels of some texts, finest first.
"""

from planted import SHOP

TEXTS = {**SHOP, "Lager": SHOP["lager"], "largar": SHOP["lager"]}
SPELLINGS = {"Lager": "lager", "largar": "lager"}

CASES = {
    "a rename covers the repeats": (
        [("rename", (3, "tuba"), "brass")],
        {"tuba": "brass > brass > brass"},
    ),
    "a repeat keeps its label where the new one is taken": (
        [("rename", (3, "tuba"), "steel")],
        {"tuba": "steel > tuba > steel", "steel gate": "steel gate > steel > metal"},
    ),
    "a merged group's label is free": (
        [("merge", (2, "tea"), (2, "beer")), ("rename", (2, "copper"), "tea")],
        {"green tea": "green tea > beer > drink", "copper pipe": "copper pipe > tea > metal"},
    ),
    "a group moves, and an empty one goes": (
        [("move", (2, "tuba"), (3, "metal")), ("rename", (3, "drink"), "tuba")],
        {"tuba": "tuba > tuba > metal", "stout": "stout > beer > tuba"},
    ),
    "a group moves across a tier under its own label": (
        [("rename", (2, "copper"), "stout"), ("move", (1, "stout"), (3, "tuba"))],
        {"stout": "stout > stout (new) > tuba"},
    ),
    "groups move to a new category, which can be edited": (
        [
            ("move", (2, "wine"), "Alcohol"),
            ("move", (2, "beer"), (3, "Alcohol")),
            ("rename", (3, "Alcohol"), "Bar"),
        ],
        {"red wine": "red wine > wine > Bar", "stout": "stout > beer > Bar"},
    ),
    "a split puts the parts in the group's place": (
        [("split", (3, "drink"), None), ("split", (2, "steel"), None)],
        {"stout": "stout > beer > beer", "steel post": "steel post > steel post > metal"},
    ),
    "a correction takes the text's spellings": (
        [("correct", "lager", (2, "wine"))],
        {"largar": "lager > wine > drink", "stout": "stout > beer > drink"},
    ),
    "a wrong spelling is taken out alone, and stays out": (
        [("correct", "largar", "Verbs"), ("correct", "Lager", (3, "metal"))],
        {"largar": "largar > largar > Verbs", "lager": "lager > lager > metal"},
    ),
    "a spelling that went along is not taken out by the same correction": (
        [("correct", "lager", (3, "metal")), ("correct", "largar", (3, "metal"))],
        {"largar": "lager > lager > metal"},
    ),
    "a text joins a group of tier 1": (
        [("correct", "rosé wine", (1, "red wine"))],
        {"rosé wine": "red wine > wine > drink"},
    ),
    "a correction follows its group": (
        [("correct", "tuba", (2, "copper")), ("merge", (2, "copper"), (2, "tea"))],
        {"tuba": "tuba > tea > drink"},
    ),
}


def labels_of(tree, texts):
    return {text: " > ".join(group.label for group in tree.path(text)) for text in texts}


def in_python(tree, edits):
    """Make a case's edits with the methods of a `Hierarchy`."""

    def found(named):
        return tree.group(named[1], named[0]) if isinstance(named, tuple) else named

    for verb, subject, given in edits:
        if verb == "correct":
            tree = tree.correct({subject: found(given)})
        else:
            tree = getattr(tree, verb)(found(subject), found(given))
    return tree
