"""`hierarchy` is its public stages, and calls whichever it is given."""

import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest

import woffle
from woffle import hierarchy

EXAMPLE = Path(__file__).parents[1] / "examples" / "own_hierarchy.py"
DEFAULTS = {
    "parse": woffle.parse,
    "embed": woffle.embed,
    "reading": woffle.learn_reading,
    "vectors": woffle.learn_vectors,
    "names": woffle.find_names,
    "link": woffle.link,
    "cut": woffle.cut_tiers,
    "name": woffle.name_tiers,
}


@pytest.fixture(scope="module")
def tree(goods):
    return hierarchy(goods)


def test_the_example_rebuilds_it_from_public_names(goods, tree):
    assert runpy.run_path(str(EXAMPLE))["own_hierarchy"]([*goods, ""]) == [
        [*labels, ""] for labels in tree.tiers
    ]


@pytest.mark.parametrize("stage", DEFAULTS)
def test_a_wrapped_stage_is_called_and_changes_nothing(goods, tree, stage):
    calls = []

    def wrapped(*data, **settings):
        calls.append(stage)
        return DEFAULTS[stage](*data, **settings)

    assert hierarchy(goods, **{stage: wrapped}).tiers == tree.tiers
    assert calls


@pytest.mark.parametrize(
    "stage",
    [
        {"parse": woffle.parse(rules={"steel": "cheese"})},
        {"embed": woffle.tfidf(characters=True)},
        {"embed": lambda texts: [[len(text), text.count("e")] for text in texts]},
        {"label": woffle.label},
        {"label": woffle.summary},
        {"label": woffle.cascade(woffle.hypernym)},
        {"reading": woffle.learn_reading(language="de")},
        {"vectors": lambda readings: woffle.embed},
        {"names": woffle.find_names(categories=[])},
        {"link": woffle.linkage(method="single")},
        {"cut": woffle.cut_tiers(groups=5)},
    ],
)
def test_another_stage_gives_another_hierarchy(goods, tree, stage):
    other = hierarchy(goods, **stage)
    assert other.tiers != tree.tiers
    assert other.assign(goods).tiers == other.tiers
    assert other.assign(["frozen pizzas!"]).tiers[-1] != [""]


def test_a_users_labels_are_used_and_kept_distinct(goods):
    tree = hierarchy(goods, label=lambda texts, ids: [f"group{id}" for id in ids])
    assert all(group.label.startswith("group") for group in tree.groups)
    same = hierarchy(goods, label=lambda members: "wine" if "wine" in members[0] else None)
    assert len({(group.tier, group.label) for group in same.groups}) == len(same.groups)


@pytest.mark.parametrize("label", [woffle.label, woffle.summary, lambda members: "same"])
def test_a_users_labels_change_no_group(label):
    texts = ["brie", "feta", "red wine", "wine", "hammer", "saw", "no leak"]
    tree = hierarchy(texts, groups=2, label=label)
    assert [len(set(tier)) for tier in (tree.tiers[0], tree.tiers[-1])] == [7, 2]


def test_the_frozen_stages_pickle_and_work_row_by_row(goods, tree):
    read, encode = pickle.loads(pickle.dumps((tree.read, tree.encode)))
    texts = [*goods[:5], "steel girdres", "sweet wine"]
    together = tree.encode(tree.read(texts))
    assert np.array_equal(together, np.vstack([encode(read([text])) for text in texts]))


def test_what_is_no_stage_is_refused():
    with pytest.raises(TypeError, match="not a stage"):
        hierarchy(["tea"], link="ward")
    with pytest.raises(TypeError, match="label is 'tea'"):
        hierarchy(["tea"], label="tea")
