"""Reading a classification, in each of the shapes in which they are published."""

import random

import pandas as pd
import pytest

from woffle.coding.frames import frame_of
from woffle.coding.headings import headings_of
from woffle.coding.nesting import parents_of
from woffle.coding.sources import read_classification, with_examples
from woffle.schemes.rows import Column

CODED = ["01 Food", "01 Food > 01.1 Bread", "01 Food > 01.2 Fish", "02 Fuel", "02 Fuel > 02.1 Coal"]
PLAIN = ["Food", "Food > Bread", "Food > Fish", "Fuel", "Fuel > Coal"]
LINES = "01,Food\n01.1,Bread\n01.2,Fish\n02,Fuel\n02.1,Coal"


@pytest.fixture
def read(tmp_path):
    def read(text, name="scheme.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_classification(tmp_path / name)

    return read


def paths(classification):
    return sorted(" > ".join(map(str, heading)) for heading in classification)


@pytest.mark.parametrize(
    "text",
    [
        f"code,title\n{LINES}",
        f"COICOP 2018\ncode,title\n{LINES}",
        "code,title,status\n01,Food,a\n01.1,Bread,b\n01.2,Fish,a\n02,Fuel,a\n02.1,Coal,a",
        f"COICOP,Libellé\n{LINES}",
        "Description,Code\nCoal,02.1\nFood,01\nFish,01.2\nFuel,02\nBread,01.1",
        "Order,Level,Code,Parent,Description,This item excludes\n1,1,01,,Food,Drink\n"
        "2,2,01.1,01,Bread,\n3,2,01.2,01,Fish,\n4,1,02,,Fuel,\n5,2,02.1,02,Coal,",
        "level,code,name\n1,01,Food\n2,01.1,Bread\n2,01.2,Fish\n1,02,Fuel\n2,02.1,Coal",
        "Division,Group,Title\n01,,Food\n,01.1,Bread\n,01.2,Fish\n02,,Fuel\n,02.1,Coal",
        "Division,Group,Title\n01,,Food\n01,01.1,Bread\n01,01.2,Fish\n02,,Fuel\n02,02.1,Coal",
        "Division code,Division,Group code,Group\n01,Food,01.1,Bread\n01,Food,01.2,Fish\n"
        "02,Fuel,02.1,Coal",
        "class,class title,division,division title\n01.1,Bread,01,Food\n01.2,Fish,01,Food\n"
        "02.1,Coal,02,Fuel",
        "code1,title1,code2,title2\n01,Food,01.1,Bread\n,,01.2,Fish\n02,Fuel,02.1,Coal",
        "code,title,details\n01,Food,Eat\n01.1,Bread,\n01.2,Fish,\n02,Fuel,Burn\n02.1,Coal,",
    ],
)
def test_tables_with_codes(read, text):
    assert paths(read(text)) == CODED


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("family,category\nFood,Bread\nFood,Fish\nFuel,Coal", "a.csv"),
        ("category,family\nBread,Food\nFish,food\nCoal,Fuel", "a.csv"),
        ("family,category\nFood,Bread\n,Fish\nFuel,Coal", "a.csv"),
        ("level 1,level 2\nFood,\n,Bread\n,Fish\nFuel,\n,Coal", "a.csv"),
        ("family,category,seen\nFood,Bread,yes\nFood,Fish,yes\nFuel,Coal,yes", "a.csv"),
        ("name,parent\nBread,Food\nFish,Food\nCoal,Fuel\nFuel,", "a.csv"),
        ("category\nFood > Bread\nFood > Fish\nFuel > Coal", "a.csv"),
        ("Food > Bread\n\nFood > Fish\nFuel > Coal\n", "a.txt"),
    ],
)
def test_tables_without_codes(read, text, name):
    assert paths(read(text, name)) == PLAIN


def test_a_text_file_has_whole_names_on_its_lines(read):
    assert paths(read("Name\nSalt, pepper\nOil, fat", "a.txt")) == [
        "Name",
        "Oil, fat",
        "Salt, pepper",
    ]


def test_a_column_of_words_can_be_a_level_above_codes(read):
    found = read("family,code,title\nFood,1,Bread\nFood,2,Fish\nFuel,3,Coal")
    assert paths(found) == ["Food", "Food > 1 Bread", "Food > 2 Fish", "Fuel", "Fuel > 3 Coal"]


@pytest.mark.parametrize(
    ("codes", "parents"),
    [
        ("1 11 111 12 2 21", "- 1 11 1 - 2"),
        ("A 01 01.1 02 B 05 05.10", "- A 01 A - B 05"),
        ("11 111 31-33 311 3111 321 42 423", "- 11 - 31-33 311 31-33 - 42"),
        ("A A01 A02 B B01", "- A A - B"),
        ("1 2 3 9 98 99", "- - - - - -"),
        ("A B C 99", "- - - -"),
        ("1 1.1 2 3 10", "- 1 - - -"),
        (" ".join(map(str, range(1, 121))), "- " * 120),
        (" ".join(["1", *(f"1.{n}" for n in range(1, 12))]), "- " + "1 " * 11),
    ],
)
def test_prefixes_give_levels_unless_the_codes_only_count(codes, parents):
    assert [parent or "-" for parent in parents_of(codes.split()).values()] == parents.split()


def test_examples_come_from_a_column_a_mapping_or_an_index(read):
    found = read("code,title,includes\n1,Bread,rolls; baps\n1,Bread,naan\n,,pitta\n2,Fish,")
    assert [[text.strip() for text in texts] for texts in found.values()] == [
        ["rolls", "baps", "naan", "pitta"],
        [],
    ]
    index = pd.DataFrame({"activity": ["cod", "hake"], "SIC": [2.0, 2.0]})
    assert list(with_examples(found, index).values())[1] == ["cod", "hake"]
    assert list(with_examples(found, {"fish": "cod"}).values())[1] == ["cod"]
    assert list(read_classification({"Tea": ["chai"], "Ale": "ipa"}).values()) == [
        ["chai"],
        ["ipa"],
    ]
    assert list(read("name,description\nTea,hot leaves\nAle,cold hops").values())[1] == [
        "cold hops"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINES, "starts with '01', which may be a category"),
        ("Bread\nFish\nCoal", "starts with 'Bread', which may be a category"),
        ("code,title\n1,Tea\n1,Ale", "line 3 gives 1 the title 'Ale'"),
        ("code,title,parent\n1,Tea,7", "line 2 has the parent '7', which has no row"),
        ("code,title,parent\n1,Tea,2\n2,Ale,1", "under itself"),
        ("code,title\n", "has no categories .* add a row"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    "value", ["01.2", " fish ", "01.2 Fish", "01.2 - FISH", "01.2: Fish", "Food > Fish", 1.2, "1,2"]
)
def test_a_coded_value_is_a_code_a_title_or_both(read, value):
    blank, [_, found] = headings_of([None, value], read(f"code,title\n{LINES}"))
    assert (blank, found) == ((), ("01.2", "Fish"))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("Bred", r"row 1 .*'Bred', which is not in the classification; the nearest is '1.1 Bread'"),
        ("1.1 Other", "not in the classification"),
        ("other", "could be '1 Food > 1.10 Other' or '2 Fuel > 2.1 Other'"),
        ("01.1", "could be '1 Food > 1.1 Bread' or '1 Food > 1.10 Other'"),
    ],
)
def test_a_value_that_is_no_one_category_names_its_row(read, value, message):
    found = read("code,title,parent\n1,Food,\n1.1,Bread,1\n1.10,Other,1\n2,Fuel,\n2.1,Other,2")
    with pytest.raises(ValueError, match=message):
        headings_of(["1.1", value], found)


@pytest.mark.parametrize("seed", range(30))
def test_any_ragged_classification_nests_with_one_label_to_a_category(seed):
    rng = random.Random(seed)
    names = [" > ".join(rng.choices(["a", "b", "other"], k=rng.randint(1, 4))) for _ in range(12)]
    categories = frame_of(Column.of([]), names).categories
    top = categories[-1].tier
    for each in categories:
        assert (
            each.tier == top if each.parent < 0 else categories[each.parent].tier == each.tier + 1
        )
    assert len({(each.tier, each.label) for each in categories}) == len(categories)
    leaves = {name for name in names if not any(other.startswith(f"{name} >") for other in names)}
    assert sum(each.tier == 2 for each in categories) == len(leaves)
