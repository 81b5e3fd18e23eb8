import pickle
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge

import woffle
from woffle import classify
from woffle._core.vectors import as_bytes, unit
from woffle.coding import ridge
from woffle.coding.accuracy import Accuracy, chances, learn_odds
from woffle.coding.features import Features
from woffle.command import main

EXAMPLES = Path(__file__).parents[1] / "examples"
ADVERTS = pd.read_csv(EXAMPLES / "adverts.csv")  # pandas reads the codes as numbers
NEW = ["Agency nurse", "Airline pilot", "Backend developer", "Lorry driver", "zzkq", None]
DRINKS = ["merlot", "Merlot", "lager", "green tea", "stout"]


def coded_adverts(adverts):
    return classify(adverts["title"], EXAMPLES / "occupations.csv", coded=adverts["occupation"])


@pytest.fixture(scope="module")
def tree():
    return coded_adverts(ADVERTS)


def test_tiers_are_spellings_and_then_the_levels_with_their_codes(tree):
    rows = tree.to_frame().set_index("original")[["tier_2", "code_2", "tier_3", "code_3"]]
    assert list(rows.loc["Neonatal nurse"]) == [
        "Nurses and midwives",
        "1.1",
        "Health and care",
        "1",
    ]
    assert list(rows.loc["Pastry chef"]) == ["Cooks and chefs", "5"] * 2
    assert tree.path("Staff Nurse")[0] == tree.path("staff nurses")[0]
    assert (tree.group("Pilots").rows, tree.group("Pilots").code) == (0, "4.3")


def test_coded_rows_keep_their_codes_and_nonsense_stays_blank(tree):
    frame, coded = tree.to_frame(), ADVERTS["occupation"].notna()
    assert (frame["code_2"][coded].astype(float) == ADVERTS["occupation"][coded]).all()
    assert (frame["score"][coded] == 1).all()
    blank = ADVERTS["title"].isna() | (ADVERTS["title"] == "xqzv")
    assert ((frame["tier_1"] == "") == blank).all()
    assert ((frame["score"] == 0) == blank).all()


def test_the_order_of_rows_changes_nothing(tree):
    again = coded_adverts(ADVERTS.sample(frac=1, random_state=0))
    assert again.to_frame().sort_index().equals(tree.to_frame())
    assert repr(again) == repr(tree)


def test_a_saved_result_needs_no_model_and_no_batch(tree, tmp_path, monkeypatch):
    expected = tree.assign(NEW).columns
    assert expected["code_2"] == ["1.1", "4.3", "3.3", "4.1", "", ""]
    tree.save(tmp_path / "book")
    for module in ("pooling", "lexicon"):
        monkeypatch.delattr(f"woffle.embedding.{module}.load_model")
    book = woffle.load(tmp_path / "book")
    assert book.assign(NEW).columns == expected
    assert [book.assign([text]).scores[0] for text in NEW] == expected["score"]
    assert book.assign(ADVERTS["title"]).columns == book.columns == tree.columns
    assert repr(pickle.loads(pickle.dumps(book))) == repr(book) == repr(tree)


def test_edited_categories_take_new_texts_with_them(tree):
    edited = tree.rename("Nurses and midwives", "Nursing").merge("Pilots", "Lorry and van drivers")
    edited = edited.merge("Software developers", "Accounts clerks").move("Nursing", "Transport")
    columns = edited.assign(NEW[:3]).columns
    assert columns["tier_2"] == ["Nursing", "Lorry and van drivers", "Accounts clerks"]
    assert (columns["code_2"], columns["code_3"]) == (["1.1", "4.1", "3.1"], ["4", "4", "3"])


def test_the_summary_and_the_report_give_the_accuracy(tree, tmp_path):
    low, high = tree.accuracy.interval
    assert 0.5 < low < tree.accuracy.estimate < high <= 1
    tree.report(tmp_path / "page.html")
    for view in (repr(tree), tree._repr_html_(), (tmp_path / "page.html").read_text("utf-8")):
        assert f"Accuracy is {tree.accuracy.estimate:.0%}" in view


def test_the_texts_worth_coding_are_uncoded_and_heavy_ones_come_first():
    tree = classify(DRINKS, ["Wine", "Beer", "Tea"], weights=[1, 2, 1, 1, 900])
    assert tree.worth_coding(1) == ["stout"]
    assert sorted(tree.worth_coding()) == ["Merlot", "green tea", "lager", "stout"]


def test_corrections_count_as_coded_rows_when_it_learns_again(tree):
    [text] = tree.worth_coding(1)
    edited = tree.correct({text: "Pilots", "zorb marshal": "4.3"}).rename("Pilots", "Aircrew")
    again = classify([*ADVERTS["title"], "Senior zorb marshal"], edited)
    assert again.accuracy.checked == tree.accuracy.checked + 1
    assert [again.path(text)[1].label, again.tiers[1][-1]] == ["Aircrew"] * 2
    assert again.columns["code_3"][-1] == "4"


def test_the_sheet_lists_doubtful_texts_with_their_finest_category(tree, tmp_path):
    [text] = tree.worth_coding(1)
    replace(tree, text_scores=tree.text_scores**9).review(tmp_path / "sheet.csv")
    sheet = pd.read_csv(tmp_path / "sheet.csv").query("tier == 'text'").set_index("label")
    assert sheet.loc[text, "parent"] == tree.path(text)[1].label
    assert not set(sheet.index) & set(ADVERTS.dropna()["title"])


def test_the_command(tree, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    given = ["classify", "--column=title", f"--categories={EXAMPLES / 'occupations.csv'}"]
    assert (
        main([*given, str(EXAMPLES / "adverts.csv"), "--coded=occupation", "--output=a.csv"]) == 0
    )
    assert "Accuracy is" in capfd.readouterr().err
    written = pd.read_csv("a.csv", dtype=str, keep_default_na=False)
    assert list(written["code_2"]) == tree.columns["code_2"]
    Path("bad.csv").write_text("title,soc\nnurse,\nchef,Pilot\n", "utf-8")
    assert main([*given, "bad.csv", "--coded=soc"]) == 1
    assert "bad.csv, line 3, column 'soc' is coded 'Pilot'" in capfd.readouterr().err


def test_names_alone_code_and_claim_no_accuracy():
    tree = woffle.pipe(DRINKS, classify(categories=["Wine", "Beer", "Tea"]))
    assert tree.tiers[-1] == ["Wine", "Wine", "Beer", "Tea", "Beer"]
    assert list(tree.columns) == ["tier_1", "tier_2", "current_labels", "score"]
    assert tree.accuracy.estimate is None
    assert "Accuracy is unknown" in repr(tree)


def test_a_text_coded_two_ways_takes_the_commoner_and_is_reported():
    tree = classify(["cider", "Cider", "ciders", "ale"], coded=[7.0, 12.0, 12.0, None])
    assert (tree.tiers[-1][:3], tree.scores[0]) == (["12"] * 3, 1)
    assert "was coded as “12” and “7”" in repr(tree)


def test_rows_coded_to_a_broad_level_are_classified_to_that_level():
    tree = classify(["plumber", "welsh nurse"], EXAMPLES / "occupations.csv", coded=["2", ""])
    assert tree.tiers[1:] == [["Building trades", "Health and care"]]


def test_another_language_and_your_own_embedder(tmp_path):
    texts = ["自行车轮胎", "山地自行车", "绿茶", "红茶叶", "儿童自行车"]
    assert classify(texts, coded=["a", "", "b", "b", ""]).tiers[-1] == list("aabba")

    def letters(texts):
        return [[text.count(letter) for letter in "abcdefghijklmnopqrstuvwxyz"] for text in texts]

    classify(["banana", "kiwi"], ["bandana", "wiki"], embed=letters).save(tmp_path / "book")
    assert woffle.load(tmp_path / "book", embed=letters).assign(["nab"]).tiers[-1] == ["bandana"]


def test_with_no_texts_it_still_codes_new_ones():
    tree = classify([], ["Wine", "Tea"])
    assert tree.tiers == [[], []]
    assert tree.assign(["merlot"]).tiers[-1] == ["Wine"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "give categories, coded rows, or both"),
        ({"categories": []}, "categories is empty"),
        ({"coded": ["", None]}, "no row is coded"),
        ({"coded": ["a"]}, "1 values for 2 rows"),
        ({"categories": [1, 2]}, "only codes"),
        ({"categories": ["Tea"], "coded": ["", "Tee"]}, "row 1 .* the nearest is 'Tea'"),
        ({"categories": [" > ".join("abcdefgh")]}, "8 levels"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        classify(["tea", "ale"], **settings)


def blobs(rows):
    rng = np.random.default_rng(0)
    categories = rng.integers(12, size=rows)
    points = np.eye(16)[categories] + 0.3 * rng.normal(size=(rows, 16))
    marks = unit(1.0 * (rng.random((rows, 30)) < 0.1))
    return Features(as_bytes(points), sparse.csr_array(marks.astype(np.float32))), categories


def test_leaving_out_agrees_with_scikit_learn_fitted_without_that_row():
    features, categories = blobs(60)
    kernel, left_out = features.kernel()(features), ridge.learn_ridge(features, categories)[1]
    for row in range(60):
        rest = np.arange(60) != row
        oracle = KernelRidge(alpha=ridge.RIDGE, kernel="precomputed")
        oracle.fit(kernel[rest][:, rest], np.eye(12)[categories[rest]])
        [support] = oracle.predict(kernel[[row]][:, rest])
        assert left_out.categories[row] == support.argmax()
        assert left_out.evidence[row, 0] == pytest.approx(support.max(), abs=1e-4)


def test_neighbourhoods_do_as_well_as_one_model_and_know_how_well(monkeypatch):
    features, categories = blobs(2400)
    known, new = features.take(np.arange(1200)), features.take(np.arange(1200, 2400))
    whole = ridge.learn_ridge(known, categories[:1200])[0](new).categories == categories[1200:]
    monkeypatch.setattr(ridge, "LARGEST", 450)
    model, left_out = ridge.learn_ridge(known, categories[:1200])
    right = model(new).categories == categories[1200:]
    assert len(model.centres) > 5
    assert right.mean() > whole.mean() - 0.02
    assert np.mean(left_out.categories == categories[:1200]) == pytest.approx(
        right.mean(), abs=0.04
    )
    assert np.array_equal(model(new.take(np.array([7]))).evidence, model(new).evidence[[7]])


def test_scores_learn_the_true_chances_and_acceptance_holds_on_new_rows():
    rng = np.random.default_rng(0)
    evidence, odds = rng.random((8000, 2)), np.array([-2, 6, 1])
    right = rng.random(8000) < chances(evidence, odds)
    scores = chances(evidence, learn_odds(evidence[:4000], right[:4000])).round(2)
    assert np.abs(scores - chances(evidence, odds)).max() < 0.05
    pairs = [("a", "a" if is_right else "b") for is_right in right[:4000]]
    found = Accuracy.of(pairs, scores[:4000], (scores[4000:], np.ones(4000)), [])
    assert found.confused == [("a", "b", np.sum(~right[:4000]))]
    for level, least, share in found.acceptable:
        accepted = scores[4000:] >= least
        assert (right[4000:][accepted].mean(), share) == pytest.approx(
            (level, accepted.mean()), abs=0.02
        )


def test_the_example(capsys):
    runpy.run_path(str(EXAMPLES / "code_adverts.py"), run_name="__main__")
    assert "4.3  Pilots" in capsys.readouterr().out
