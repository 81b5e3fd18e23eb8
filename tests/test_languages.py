import subprocess
import sys

import pytest

from woffle import learn_reading, read_table
from woffle.command import main
from woffle.language.english import english

SPANISH = ["mesa de roble", "silla de pino", "bolsa de papel"]


def read(texts, **settings):
    return learn_reading(texts, **settings)(texts)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("en", ["oak table", "Café au lait", "paper bags"]),
        ("en", ["Los Angeles", "Las Vegas", "El Paso", "San Diego", "Boston"]),
        ("en", ["La Grange", "St Albans", "Boston", "Wexbury", "Askerby"]),
        ("es", SPANISH),
        ("fr", ["lait de chèvre", "pâté aux cèpes", "jus pour enfants"]),
        ("de", ["Leine für Hunde", "Töpfe & Pfannen", "Tisch aus Eiche"]),
        ("it", ["succo di mela", "tavolo della cucina", "biscotti al cioccolato"]),
        ("ru", ["сахар для чая", "белый хлеб"]),
        ("zh", ["儿童自行车", "电动自行车"]),
        ("ja", ["子供用の自転車", "ゴルフタオル"]),
        ("th", ["จักรยานเด็ก", "จักรยานไฟฟ้า"]),
        ("", ["Brixa Ltd", "Zolvane Ltd", "Quorvex Ltd", "Nerrola Ltd"]),
    ],
)
def test_a_language_is_told(code, texts):
    assert read(texts).language.code == code


def test_a_column_of_brands_is_english_enough():
    texts = ["Brixa & Zolvane Ltd", "Brixa and Zolvane Limited", "Quorvex", "Nerrola"]
    assert len(set(read(texts).keys)) == 3


@pytest.mark.parametrize("name", ["de", "German", "deutsch", "de-AT"])
def test_a_language_can_be_named(name):
    assert read(["oak table"], language=name).language.code == "de"


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"language is 'Elvish'; it can be en \(english\), es"):
        read(["oak table"], language="Elvish")


def test_the_command_takes_a_language_and_extra_rules(tmp_path):
    texts, rules, output = (tmp_path / name for name in ("texts.txt", "rules", "tiers.csv"))
    texts.write_text("año\nano\nS/S pipe\n3 x steel pipe\nsteel pipe\nsteel pipe\n", "utf-8")
    rules.write_text("s/s = steel")
    options = ["--language", "Spanish", "--extra-rules", str(rules), "--output", str(output)]
    assert main(["group", str(texts), *options]) == 0
    assert read_table(output, "tier_1").texts == ["año", "ano", *["steel pipe"] * 4]


def test_small_words_and_units_say_nothing():
    assert {"de", "kg", "litros"} <= read(SPANISH).language.stopwords


@pytest.mark.parametrize(
    ("language", "texts", "things"),
    [
        ("es", ["jamón", "jamon"], 1),
        ("es", ["año", "ano"], 2),
        ("es", ["sal & pimienta", "sal y pimienta"], 1),
        ("es", ["flor", "flores"], 1),
        ("es", ["bolsa", "bolso"], 2),
        ("es", ["arroz 5 kg", "arroz 5kg"], 1),
        ("fr", ["pâte", "pâté"], 2),
        ("fr", ["gâteau", "gâteaux", "gateau"], 1),
        ("de", ["Küchen", "Kuchen"], 2),
        ("de", ["Brixa AG", "Brixa Aktiengesellschaft"], 1),
        ("ru", ["мой", "мои"], 2),
    ],
)
def test_tier_1_follows_the_language(language, texts, things):
    assert len(set(read(texts, language=language).keys)) == things


@pytest.mark.parametrize(
    ("texts", "word"),
    [
        (["儿童自行车", "电动自行车", "山地自行车"], "自行车"),
        (["ロードバイク", "電動バイク", "マウンテンバイク"], "バイク"),
        (["จักรยานเด็ก", "จักรยานไฟฟ้า", "จักรยานเสือภูเขา"], "จักรยาน"),
    ],
)
def test_scripts_with_no_spaces_are_split_into_shared_words(texts, word):
    readings = read(texts)
    assert all(word in form.split() for form in [*readings, *readings.plain])
    assert [form.replace(" ", "") for form in readings] == texts == readings.keys


@pytest.mark.parametrize(
    "pair",
    [
        "tie ties",
        "hose hoses",
        "toe toes",
        "box boxes",
        "sole soles",
        "cross crosses",
        "cookie cookies",
        "berry berries",
        "leaf leaves",
        "child children",
        "tooth teeth",
        "woman women",
        "analysis analyses",
        "tv tvs",
    ],
)
def test_singulars_and_plurals(pair):
    one, many = pair.split()
    assert (english().singular(many), english().singular(one)) == (one, one)
    assert english().plural(one) == many


def test_english_needs_no_nltk():
    code = (
        "import sys, woffle; woffle.learn_reading(['ties'])(['tie']); print('nltk' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
