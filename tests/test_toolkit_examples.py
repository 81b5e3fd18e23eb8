import re
import runpy
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from sklearn.metrics import adjusted_mutual_info_score

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run an example from an empty folder, and give its variables and what it printed."""

    def example(name):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [name])
        return runpy.run_path(str(EXAMPLES / name), run_name="__main__"), capsys.readouterr().out

    return example


def test_dataframe_kmeans_finds_the_topics_better_than_chance(run):
    frame = run("dataframe_kmeans.py")[0]["frame"]
    assert frame["words"].map(len).nunique() > 1
    assert adjusted_mutual_info_score(frame["topic"], frame["group"]) > 0.3


def test_word_pca_saves_both_plots(run):
    names, printed = run("word_pca.py")
    plt.close("all")
    assert printed.startswith("component 1: road")
    assert len(names["left"].collections) == 4
    assert "bin" in [note.get_text() for note in names["right"].texts]
    assert plt.imread("word_pca.png").std() > 0


def test_svd_concepts_keep_more_of_the_grouping_as_they_grow(run):
    agreements = re.findall(r"% +(\S+)$", run("svd_concepts.py")[1], re.MULTILINE)
    assert float(agreements[0]) < 0.5 < float(agreements[4]) <= float(agreements[-1]) == 1


def test_each_sentiment_classifier_beats_chance(run):
    scores = dict(re.findall(r"(\w+) +(\d+)% right", run("sentiment_classifier.py")[1]))
    assert list(scores) == ["tfidf", "sequences", "vectors", "lexicon"]
    assert min(map(int, scores.values())) >= 70


def test_every_embedder_is_swapped_in(run):
    names, printed = run("swap_embedders.py")
    matches = dict(re.findall(r"^(\S.*?) +(-?\d\.\d\d) ", printed, re.MULTILINE))
    assert matches.keys() == names["embedders"].keys()
    assert float(matches["embed"]) > 0.5 > float(matches["sequences"])
