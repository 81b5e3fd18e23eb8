import json
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import woffle
from woffle import hierarchy, load
from woffle.embedding.models import bundled_model

FORMAT_1 = Path(__file__).with_name("codebooks") / "version-1.woffle"
NEW = [
    "Frozen  PIZZZA",
    "steel girders",
    "merlot wine",
    "lorry tyres",
    "xqzv",
    "democracy",
    "",
    "---",
]


@pytest.fixture(scope="module")
def tree(goods):
    return hierarchy([*goods, None, "---"])


@pytest.fixture(scope="module")
def saved(tree, tmp_path_factory):
    path = tmp_path_factory.mktemp("codebook") / "goods.woffle"
    tree.save(path)
    return path


def test_loading_gives_back_everything(tree, saved, tmp_path):
    loaded = load(saved)
    assert (loaded.groups, loaded.tiers) == (tree.groups, tree.tiers)
    assert loaded.assign(NEW).columns == tree.assign(NEW).columns
    loaded.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


def test_the_language_that_two_stages_share_is_written_once(saved):
    with zipfile.ZipFile(saved) as archive:
        assert archive.read("codebook.json").count(b'"Language":') == 1
    book = load(saved)
    assert book.read.language is book.encode.language


def test_known_texts_get_their_groups(goods, tree, saved):
    placed = load(saved).assign([*goods, None, "---"])
    assert (placed.tiers, placed.scores) == (tree.tiers, [1] * len(goods) + [0, 0])
    assert list(placed.to_frame().columns) == list(tree.to_frame().columns)


def test_new_texts_go_as_deep_as_the_evidence(tree):
    placed = tree.assign(NEW)
    pizza, girders, _, _, *unmatched = zip(*placed.tiers, strict=True)
    assert list(pizza) == [group.label for group in tree.path("frozen pizza")]
    assert (girders[0], girders[-1]) == ("", tree.path("steel beams")[-1].label)
    assert not any(map(any, unmatched))
    assert 0 == placed.scores[4] < placed.scores[1] < placed.scores[0] == 1


def test_a_row_does_not_depend_on_its_batch(goods, tree):
    rng = random.Random(0)
    texts = NEW + [f"{rng.choice(goods)[1:]} {rng.choice(goods)[:5]}" for _ in range(150)]
    together = list(zip(*tree.assign(texts).columns.values(), strict=True))
    assert together == [next(zip(*tree.assign([t]).columns.values(), strict=True)) for t in texts]


def test_an_empty_codebook_matches_nothing(tmp_path):
    hierarchy([]).save(tmp_path / "empty")
    empty = load(tmp_path / "empty")
    assert empty.assign(["tea"]).columns == {"tier_1": [""], "current_labels": [""], "score": [0]}
    assert empty.extend(["tea"], new_categories=True).tiers == [["tea"]]


def test_extending_moves_nothing_old(goods, tree, tmp_path):
    new = ["election", "elections", "democracy", "life insurance", "pension insurance"]
    tree.extend([*new, "frozen pizza", ""], new_categories=True).save(tmp_path / "more")
    more = load(tmp_path / "more")
    assert more.groups[: len(tree.groups)] == tree.groups
    assert more.assign(goods).tiers == tree.assign(goods).tiers
    assert more.assign([*new, "ELECTION"]).scores == [1] * 6
    assert len({(group.tier, group.label) for group in more.groups}) == len(more.groups)
    assert tree.extend(goods) is tree


def test_rule_files_travel_inside(tmp_path):
    (tmp_path / "rules").write_text("brolly = umbrella")
    tree = hierarchy(["umbrella", "tea"], parse=woffle.parse(rules=tmp_path / "rules"))
    (tmp_path / "rules").unlink()
    tree.save(tmp_path / "book")
    assert load(tmp_path / "book").assign(["brolly"]).tiers == [["umbrella"]]


def shout(texts):
    return [text.upper() for text in texts]


@pytest.mark.parametrize(
    ("stage", "name"),
    [
        ({"parse": shout}, "parse=shout"),
        ({"vectors": lambda readings: woffle.embed}, "vectors=embed"),
        ({"embed": lambda texts: woffle.embed(texts)}, "embed=<lambda>"),
        ({"embed": woffle.embed(model=bundled_model())}, r"embed=embed\(model=english-"),
    ],
)
def test_a_users_own_stage_is_asked_for_again(goods, tmp_path, stage, name):
    tree = hierarchy(goods[:60], **stage)
    tree.save(tmp_path / "book")
    with pytest.raises(ValueError, match=name):
        load(tmp_path / "book")
    assert load(tmp_path / "book", **stage).assign(NEW).columns == tree.assign(NEW).columns


@pytest.mark.parametrize("embed", [woffle.tfidf, woffle.bag_of_words(characters=True)])
def test_a_counting_embedder_is_held_and_may_be_given_again(goods, tmp_path, embed):
    tree = hierarchy(goods[:60], embed=embed)
    tree.save(tmp_path / "book")
    for again in {}, {"embed": embed}:
        assert load(tmp_path / "book", **again).assign(NEW).columns == tree.assign(NEW).columns
    for other in {"embed": woffle.embed}, {"embed": woffle.sequences}, {"parse": shout}:
        with pytest.raises(ValueError, match="holds its own"):
            load(tmp_path / "book", **other)


def test_answers_outlive_the_bundled_data(tree, saved, tmp_path):
    """Load with a copy of the package that has no model, no dictionary and other rules."""
    package = Path(woffle.__file__).parent
    shutil.copytree(package, tmp_path / "woffle", ignore=shutil.ignore_patterns("data", "etc"))
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc" / "regex").write_text(". = x")
    code = (
        f"import json, woffle; print(json.dumps(woffle.load({str(saved)!r}).assign({NEW}).columns))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert json.loads(output) == tree.assign(NEW).columns


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("codebook") / "small.woffle"
    hierarchy(["frozen pizza", "frozn pizza", "steel gates", "steel posts", "tuba"]).save(path)
    return path


def rewritten(source, path, change):
    """Copy a codebook, with a change to its document."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        document = json.loads(old.read("codebook.json"))
        change(document)
        for name in old.namelist():
            new.writestr(name, json.dumps(document) if name == "codebook.json" else old.read(name))
    return path


def test_a_newer_file_says_so(small, tmp_path):
    with pytest.raises(ValueError, match=r"format 3.*upgrade woffle"):
        load(rewritten(small, tmp_path / "newer", lambda document: document.update(version=3)))


@pytest.mark.parametrize("part", ["coder", "accuracy"])
def test_a_damaged_part_that_only_later_work_uses_is_refused_at_once(small, tmp_path, part):
    path = rewritten(small, tmp_path / "bad", lambda document: document["parts"].update({part: 7}))
    with pytest.raises(ValueError, match="is damaged"):
        load(path)


def outcome(path):
    try:
        book = load(path)
    except ValueError as error:
        return path.name in str(error)
    return len(book.assign(NEW)) == len(NEW) and bool(repr(book))


@given(st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_damaged_bytes_give_a_result_or_a_clear_error(small, where, noise, cut):
    whole, path = small.read_bytes(), small.with_name("bad")
    at = int(where**0.1 * len(whole))  # the zip's directory is at the end
    path.write_bytes(whole[:at] + noise + (b"" if cut else whole[at + len(noise) :]))
    assert outcome(path)


@given(
    st.randoms(use_true_random=True), st.sampled_from([None, -1, 0, 10**12, 1.5, "", "(", [], {}])
)
def test_a_damaged_document_gives_a_result_or_a_clear_error(small, rng, value):
    def change(part):
        key = rng.choice(sorted(part) if isinstance(part, dict) else range(len(part)))
        if part[key] and isinstance(part[key], dict | list) and rng.random() < 0.8:
            change(part[key])
        else:
            part[key] = value

    assert outcome(rewritten(rng.choice([small, FORMAT_1]), small.with_name("bad"), change))


def test_another_stage_is_not_taken_for_the_users_own(goods, tmp_path):
    hierarchy(goods[:60], parse=shout).save(tmp_path / "book")
    with pytest.raises(ValueError, match="parse=shout, which gave other results"):
        load(tmp_path / "book", parse=list)


def test_a_codebook_places_brands_and_trade_terms_that_prose_seldom_has(tmp_path):
    hierarchy(["laptop", "desktop PC", "cheddar", "brie"]).save(tmp_path / "goods.woffle")
    book = load(tmp_path / "goods.woffle")
    expected = [book.path(text)[-1].label for text in ("laptop", "brie")]
    assert book.assign(["MacBook", "gouda"]).tiers[-1] == expected
