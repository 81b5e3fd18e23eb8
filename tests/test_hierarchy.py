import os
import pickle
import random
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import is_monotonic, is_valid_linkage
from sklearn.metrics import adjusted_mutual_info_score

import woffle
from woffle import hierarchy
from woffle._core.neighbours import on_grid
from woffle._core.vectors import unit
from woffle.clustering.gathering import gathered_linkage


def assert_sound(tree):
    """Check what every hierarchy promises."""
    assert 1 <= len(tree.tiers) <= 8
    for finer, broader in zip(tree.tiers, tree.tiers[1:], strict=False):
        assert len(set(zip(finer, broader, strict=True))) == len(set(finer))
    for tier, labels in enumerate(tree.tiers, start=1):
        groups = [group for group in tree.groups if group.tier == tier]
        assert sorted(group.label for group in groups) == sorted(set(labels) - {""})
        assert [bool(label) for label in labels] == [bool(label) for label in tree.tiers[0]]
    for group in tree.groups:
        assert 0 <= group.coverage <= 1 + 1e-9


def partitions(texts, tree):
    found = []
    for labels in tree.tiers:
        groups = defaultdict(set)
        for text, label in zip(texts, labels, strict=True):
            groups[label].add(text)
        found.append(set(map(frozenset, groups.values())))
    return found


@pytest.fixture(scope="module")
def tree(goods):
    return hierarchy(goods)


def test_goods_run_from_spellings_to_families(goods, tree):
    assert_sound(tree)
    finest = dict(zip(goods, tree.tiers[0], strict=True))
    assert {finest[t] for t in ("frozn pizza", "Frozen Pizza", "24 x frozen pizza")} == {
        "frozen pizza"
    }
    assert finest["hazardous waste"] != finest["non hazardous waste"]
    assert 10 <= len(set(tree.tiers[-1])) <= 30
    assert {"wine", "cheese", "steel"} <= {group.label for group in tree.groups}


WORDS = ["tea", "Tea", "teas", "green", "organic", "with", "the", "42", "7", "A4", "non", "&", ","]


@given(
    st.lists(
        st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join),
        max_size=40,
    )
)
def test_any_texts_make_a_sound_hierarchy(texts):
    tree = hierarchy(texts)
    assert_sound(tree)
    assert [labels[::-1] for labels in hierarchy(texts[::-1]).tiers] == tree.tiers


def test_blank_rows_stay_in_place_and_the_index_is_kept():
    column = pd.Series(["rice", None, np.nan, pd.NA, "", "  ", 42, "nan", "---"], index=[3] * 9)
    frame = hierarchy(column).to_frame()
    assert frame["tier_1"].tolist() == ["rice", "", "", "", "", "", "42", "nan", ""]
    assert frame.index.equals(column.index)
    assert [frame.columns[0], *frame.columns[-2:]] == ["original", "current_labels", "score"]
    assert hierarchy(pl.Series(["rice", None])).tiers == [["rice", ""]]


@pytest.mark.parametrize(
    ("texts", "groups"), [([], 0), ([""], 0), (["tuba"], 1), (["tuba"] * 2, 1)]
)
def test_the_shortest_lists(texts, groups):
    tree = hierarchy(texts)
    assert (tree.tiers, len(tree.groups), len(tree.to_frame())) == ([texts], groups, len(texts))


def test_texts_that_differ_stay_apart():
    texts = ["IT", "HR", "A4", "C#", "C++", "сахар", "大米", "चावल", "salt", "silt"]
    assert hierarchy(texts).tiers[0] == texts


def test_repeats_cost_nothing():
    seen = []
    tree = hierarchy(
        ["welder"] * 5000 + ["Welder "] * 3 + ["baker"],
        embed=lambda texts: seen.extend(texts) or woffle.embed(texts),
    )
    assert seen.count("welder") <= 2
    assert all(len(set(labels[:5003])) == 1 for labels in tree.tiers)
    assert tree.group("welder").rows == 5003


def test_the_commoner_spelling_names_the_group():
    assert set(hierarchy(["cement"] * 20 + ["cemnet"]).tiers[0]) == {"cement"}


def test_an_unrelated_text_is_left_alone():
    texts = ["red brick", "red bricks", "house brick", "sea salt", "rock salt", "tuba"]
    assert set(map(frozenset, (texts[:3], texts[3:5], texts[5:]))) in partitions(
        texts, hierarchy(texts)
    )


def test_a_group_is_not_named_by_its_adjective():
    teas = [
        "organic green tea",
        "organic black tea",
        "organic chai",
        "tea with lemon",
        "organic mint tea",
    ]
    tree = hierarchy([*teas, "steel pipes", "steel gates", "steel posts"])
    assert not {"organic", "with"} & {group.label for group in tree.groups}


def test_weights_are_repeats(goods):
    counts = [1 + len(text) % 4 for text in goods]
    repeated = hierarchy(np.repeat(goods, counts))
    assert hierarchy(goods, weights=counts).groups == repeated.groups
    assert_sound(hierarchy(goods, weights=[count - 1 for count in counts]))


def test_order_changes_nothing(goods, tree):
    assert hierarchy(random.Random(0).sample(goods, len(goods))).groups == tree.groups


def test_nor_do_the_hash_seed_and_the_threads(goods, tree):
    code = (
        "import sys, woffle; print(ascii(woffle.hierarchy(sys.stdin.read().splitlines()).groups))"
    )
    for n in "12":
        settings = {"PYTHONHASHSEED": n, "OPENBLAS_NUM_THREADS": n, "PYTHONUTF8": "1"}
        lines = "\n".join(goods).encode()
        output = subprocess.check_output(
            [sys.executable, "-c", code], input=lines, env=os.environ | settings
        )
        assert output.decode().strip() == ascii(tree.groups)


def test_it_cannot_be_changed_and_it_pickles(tree):
    with pytest.raises(TypeError, match="read-only"):
        tree.tiers[0][0] = "x"
    with pytest.raises(AttributeError):
        tree.exact = False
    assert pickle.loads(pickle.dumps(tree)).tiers == tree.tiers


def test_tiers_and_depths_steer_it(goods):
    assert [len(hierarchy(goods, tiers=n).tiers) for n in (1, 2, 3)] == [1, 2, 3]
    tree = hierarchy(goods, depths=[100, 0, 1])
    assert_sound(tree)
    assert [len(set(labels)) > 1 for labels in tree.tiers] == [True, True, False]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tiers": 9}, "from 1 to 8"),
        ({"depths": [-1]}, "depth is -1"),
        ({"weights": [1]}, "1 values for 2 rows"),
        ({"weights": [1, -1]}, "row 1"),
        ({"embed": lambda texts: [[1.0]]}, "embed gave 1 rows"),
        ({"parse": lambda texts: []}, "parse gave 0 texts"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        hierarchy(["tea", "soap"], **settings)


def test_a_huge_cell_is_refused_by_its_row():
    with pytest.raises(ValueError, match=r"row 1 .* 1,000,000 characters"):
        hierarchy(["tea", "x" * 1_000_000])


def test_progress_is_reported_and_nothing_is_printed(goods, capsys):
    shares = []
    hierarchy(goods, progress=lambda step, done: shares.append(done))
    assert (shares == sorted(shares), shares[0], shares[-1]) == (True, 0, 1)
    assert capsys.readouterr() == ("", "")


def test_gathering_keeps_wards_groups():
    rng = np.random.default_rng(0)
    points = on_grid(
        unit(rng.normal(size=(40, 32)).repeat(200, 0) + 0.3 * rng.normal(size=(8000, 32)))
    )
    links = gathered_linkage(points)
    assert (is_valid_linkage(links), is_monotonic(links), links[-1, 3]) == (True, True, 8000)
    assert adjusted_mutual_info_score(np.arange(8000) // 200, woffle.cut(links, groups=40)) > 0.99


def test_a_long_list_is_gathered_and_says_so(goods, tree):
    rng = random.Random(0)
    texts = [f"{rng.choice(goods)} lot {n}" for n in range(13_000)]
    long = hierarchy([*texts, texts[0].upper()])
    assert_sound(long)
    assert (tree.exact, long.exact, long.tiers[0][0]) == (True, False, long.tiers[0][-1])


@pytest.mark.parametrize(("column", "floor"), [("text", 0.5), ("typed", 0.48)])
def test_real_groceries_group_well(evaluation, column, floor):
    sample = evaluation("samples/instacart.csv")
    tree = hierarchy(sample[column])
    assert_sound(tree)
    assert max(adjusted_mutual_info_score(sample["gold"], t) for t in tree.tiers[2:]) > floor


def test_german_gets_no_english_names(evaluation):
    tree = hierarchy(evaluation("full/google_de.csv")["text"])
    assert_sound(tree)
    assert "WordNet" not in {group.step for group in tree.groups}


def test_typical_members_are_common_and_not_spellings_of_each_other():
    rows = ["lamp"] * 50 + ["Lamps"] * 40 + ["desk lamp"] * 9 + ["floor lamp"] * 8 + ["old lamp"]
    tree = hierarchy([*rows, "sea salt", "rock salt"])
    assert set(tree.path("lamp")[-1].typical) == {"lamp", "desk lamp", "floor lamp"}
