import csv
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples" / "optimus.py"


def optimus(*arguments):
    command = [sys.executable, EXAMPLE, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def rounds(texts):
    return list(runpy.run_path(str(EXAMPLE))["optimus"](texts))


def test_it_labels_every_row_of_its_own_list(goods, tmp_path):
    done = optimus("--output", tmp_path / "tiers.csv")
    with (tmp_path / "tiers.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["original", *(f"tier_{n}" for n in range(1, 6)), "current_labels"]
    assert [row[0] for row in rows] == goods
    labels = {row[0]: row[-1] for row in rows}
    assert labels["chocolat"] == labels["milk chocolate"]
    assert "chocolate" in labels["chocolat"]
    assert all(labels.values())
    assert len(set(labels.values())) < len(goods) / 2
    assert "tier_5" in done.stdout


def test_it_takes_a_column_and_its_three_settings(tmp_path):
    (tmp_path / "in.csv").write_text("shop;item\nNorth;red wine\nSouth;white wine\nEast;\n")
    settings = ["--distance", "0.1", "--cutoff", "1.3", "--stepsize", "1.2"]
    done = optimus(tmp_path / "in.csv", "--column", "Item", "--output", "-", *settings)
    assert done.stdout.splitlines()[1:] == [
        "North,red wine,red wine,wine,wine",
        "South,white wine,white wine,wine,wine",
        "East,,,,",
    ]


def test_no_generic_head_is_carried_upwards():
    makers = [f"{thing} maker" for thing in ("coffee", "bread", "ice", "waffle", "soup", "popcorn")]
    firms = [f"{name} Ltd" for name in ("Alder", "Brixa", "Norbury", "Kestrel", "Oakham")]
    for labels in rounds([*makers, *firms, "electric kettle", "steel kettle"]):
        assert {"maker", "ltd"}.isdisjoint(map(str.lower, labels))
    assert labels[-1] == labels[-2]


def test_no_cluster_is_named_after_one_of_its_strays(goods):
    for labels in rounds(goods):
        named = dict(zip(goods, labels, strict=True))
        for stray, other in [("strawberries", "apples"), ("whole chickens", "mussels")]:
            assert named[other] != stray


def test_spellings_are_joined_as_in_tier_1():
    texts = [*["Swindon"] * 5, "Swinton", *["cement"] * 5, "cemnet", "Cement"]
    for labels in rounds(texts):
        assert labels[5] != "Swindon"
        assert set(labels[6:]) == {"cement"}


@pytest.mark.parametrize("texts", [[], ["", "---"], ["tea"]])
def test_the_shortest_lists(texts):
    assert rounds(texts)[-1] == [text.strip("-") for text in texts]


@pytest.mark.parametrize("mistake", [["none.txt"], ["--stepsize", "0"], ["--output", "a.doc"]])
def test_a_mistake_gets_one_line(mistake):
    done = optimus(*mistake)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
