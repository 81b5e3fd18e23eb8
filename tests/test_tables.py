"""Choosing, reading and adding the columns of a table."""

import pickle
from decimal import Decimal

import numpy as np
import pytest

from woffle._core.faults import RowError
from woffle.tables import Table

GOODS = Table.from_columns({"id": ["01", "02"], " Item ": ["tea", None], "shop": ["A", "B"]})


def test_names_ignore_case_and_outer_spaces():
    assert GOODS.choose("ITEM").texts == ["tea", ""]
    assert GOODS.column("item  ") == ["tea", None]
    assert ("SHOP" in GOODS, "price" in GOODS) == (True, False)


@pytest.mark.parametrize("other", ["007", "1e3", "2024-01-02", "£1.50", "NA", "#REF!", "", None, 5])
def test_the_only_column_with_words_is_chosen(other):
    assert Table.from_columns({"other": [other], "item": ["tea"]}).texts == ["tea"]


def test_a_single_column_is_chosen_whatever_it_holds():
    assert Table.from_columns({"code": [42]}).texts == ["42"]


@pytest.mark.parametrize("ask", [lambda: GOODS.texts, lambda: GOODS.choose("price")])
def test_doubt_about_the_column_lists_them(ask):
    with pytest.raises(ValueError, match="choose from 'id', ' Item ', 'shop'"):
        ask()


def test_names_that_differ_in_case_need_the_exact_one():
    table = Table.from_columns({"Item": ["tea"], "item": ["jam"]})
    assert table.column("item") == ["jam"]
    with pytest.raises(ValueError, match="has 2 columns 'ITEM'"):
        table.column("ITEM")


def test_adding_columns_leaves_the_table_as_it_was():
    wider = GOODS.with_columns({"score": np.array([0.5, 1.0])})
    assert (wider.column("score"), len(wider.header), len(GOODS.header)) == ([0.5, 1.0], 4, 3)
    assert pickle.loads(pickle.dumps(wider)) == wider


def test_a_column_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="1 values for 2 rows"):
        GOODS.with_columns({"n": [1]})


@pytest.mark.parametrize(
    ("own", "added"),
    [
        (["tier_1_code"], ["tier_1", "tier_2", "score"]),
        ([" Score "], ["tier_1", "tier_2", "score_new"]),
        (["Tier_7"], ["tier_1_new", "tier_2_new", "score"]),
        (["tier_1", "score", "score_new"], ["tier_1_new2", "tier_2_new2", "score_new2"]),
    ],
)
def test_a_name_that_is_taken_is_changed_and_nothing_overwritten(own, added):
    table = Table.from_columns({name: ["own"] for name in own})
    wider = table.with_columns({name: ["added"] for name in ("tier_1", "tier_2", "score")})
    assert wider.header == (*own, *added)
    assert wider.cells == (("own",),) * len(own) + (("added",),) * 3


def test_a_row_error_is_restated():
    with pytest.raises(ValueError, match=r"^the table, row 2 is odd$"), GOODS.naming_rows():
        raise RowError(1, "is odd")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["12", " 3 ", "-4", "+1.5", "1e3", ".5", "１２"], [12, 3, -4, 1.5, 1000, 0.5, 12]),
        ([2, 2.5, Decimal("0.25")], [2, 2.5, 0.25]),
        (["1,234.5", "1,000", "1,000,000", "£5", "1'000"], [1234.5, 1000, 1e6, 5, 1000]),
        (["1.234,5", "1.000", "1\u202f234,5 €"], [1234.5, 1000, 1234.5]),
        (["0.125", "1.250", "1234.567"], [0.125, 1.25, 1234.567]),
    ],
)
def test_numbers_are_read_as_people_type_them(cells, numbers):
    assert Table.from_columns({"n": cells}).numbers("n") == numbers


@pytest.mark.parametrize(
    "cell", ["", None, "n/a", "nan", "1e999", float("nan"), True, "5 kg", "1,2,3", "1 2", "."]
)
def test_a_bad_number_names_its_row(cell):
    with pytest.raises(ValueError, match=r"row 2, column 'n' has .* where a number is needed"):
        Table.from_columns({"n": ["1", cell]}).numbers("n")


@pytest.mark.parametrize("cells", [["1,234", "5"], ["1.234"], ["1,234", "1,5", "1.5"]])
def test_an_ambiguous_number_is_not_guessed(cells):
    with pytest.raises(ValueError, match=r"row 1, .* could be 1234 or 1\.2340"):
        Table.from_columns({"n": cells}).numbers("n")
