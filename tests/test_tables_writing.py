"""What is written comes back unchanged, and never runs as a formula."""

import io
import os
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woffle.tables import Table, check_output, read_batches, read_table, unescape, write_table

SUFFIXES = [".csv", ".TSV", ".xlsx", ".parquet"]
FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "- tea", "＝1"]
PIECES = [*",;|\t\r\n\"' =+-@é\0\x1f", "007", "NA", "item", "_x000D_", "<r>", "</r>", "sep=;"]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=5).map("".join)


def copied(table, path, column=None):
    write_table(table, path)
    return read_table(path, column)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(rows=st.lists(st.tuples(texts.filter(str.strip), texts, texts)), width=st.integers(1, 3))
def test_any_texts_survive_a_round_trip(tmp_path_factory, suffix, rows, width):
    names = ["item", "b", "c"][:width]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(names)}
    path = tmp_path_factory.getbasetemp() / f"trip{suffix}"
    table = copied(Table.from_columns(columns), path, "item")
    assert list(table.header) == names
    assert list(map(table.strings, names)) == list(map(unescape, columns.values()))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_batches_are_written_as_one_table(tmp_path, suffix):
    batches = (Table.from_columns({"item": items}) for items in (["tea"], [], ["jam", "café"]))
    assert copied(batches, tmp_path / f"out{suffix}").texts == ["tea", "jam", "café"]


def test_csv_has_what_excel_needs(tmp_path):
    table = Table.from_columns({"item": ["café", None], "on": [date(2024, 1, 2), float("nan")]})
    write_table(table, tmp_path / "out.csv")
    assert (
        tmp_path / "out.csv"
    ).read_bytes() == "\ufeffitem,on\r\ncafé,2024-01-02\r\n,\r\n".encode()


def test_a_pipe_gets_plain_csv():
    script = "from woffle.tables import *; write_table(read_batches('-', rows=1), '-')"
    piped = "café\r\na,b\r\n=1\r\n".encode("utf-16")
    run = subprocess.run([sys.executable, "-c", script], input=piped, capture_output=True)
    assert run.stdout.decode() == 'original\ncafé\n"a,b"\n\'=1\n'


def test_a_pipe_that_says_it_can_seek_gets_no_byte_order_mark(monkeypatch):
    class WindowsPipe(io.FileIO):
        seekable, tell = lambda _: True, lambda _: 0

    reading, writing = os.pipe()
    with open(reading, "rb") as reader, io.TextIOWrapper(WindowsPipe(writing, "w")) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        write_table(TEA, "-")
        assert reader.read1() == b"item,n\ntea,1\n"


def test_a_redirected_file_gets_one_byte_order_mark(tmp_path, monkeypatch):
    for _ in range(2):
        with open(tmp_path / "out.csv", "a") as file:
            monkeypatch.setattr(sys, "stdout", file)
            write_table(TEA, "-")
    assert (tmp_path / "out.csv").read_text("utf-8").rfind("\ufeff") == 0


def test_formulas_are_escaped_once_and_can_be_recovered(tmp_path):
    once = copied(Table.from_columns({"=name": FORMULAS}), tmp_path / "once.csv", "=name")
    assert (once.header, once.column("=name")) == (("'=name",), [f"'{f}" for f in FORMULAS])
    assert copied(once, tmp_path / "twice.csv").cells == once.cells
    assert copied(once, tmp_path / "resaved.xlsx").texts == FORMULAS


def test_numbers_and_harmless_texts_are_not_escaped(tmp_path):
    cells = ["-5", "+1.5", "-1,200.50", "-1e-3", "-5%", "-£3", "-", "a=b", "'tis", -5, -1e-30]
    table = copied(Table.from_columns({"n": cells}), tmp_path / "out.csv")
    assert table.column("n") == list(map(str, cells))


def test_a_workbook_stores_text_as_text(tmp_path):
    cells = ["=1+1", "{=A1}", "007", "mailto:ann", "#N/A", "<r>x</r>", "<r>&</r>"]
    write_table(Table.from_columns({"=name": cells}), tmp_path / "out.xlsx")
    stored = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in stored] == [
        (c, "s") for c in ["=name", *cells]
    ]


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet"])
def test_typed_cells_stay_typed(tmp_path, suffix):
    cells = [7, 1.5, True, date(2024, 1, 2), datetime(2024, 1, 2, 3, 4), time(5), timedelta(2)]
    table = Table.from_columns({"id": ["a", "b"]} | {type(c).__name__: [c, None] for c in cells})
    copy = copied(table, tmp_path / f"out{suffix}")
    assert [repr(copy.column(n)) for n in table.header] == [repr(list(c)) for c in table.cells]


def test_what_a_sheet_cannot_hold_is_spelt_out(tmp_path):
    cells = [2**60, Decimal("0.1234567890123456789"), float("inf"), date(1850, 1, 2), [1, 2]]
    cells += [datetime(2024, 1, 2, tzinfo=UTC), time(1, microsecond=1), timedelta(-1)]
    table = copied(Table.from_columns({"cell": cells}), tmp_path / "out.xlsx")
    assert table.column("cell") == list(map(str, cells))


def test_parquet_keeps_its_exact_types(tmp_path):
    columns = {
        "item": pa.array(["tea", "jam", "tea"]).dictionary_encode(),
        "n": pa.array([None, None, 3], pa.int8()),
        "at": pa.array([1, 2, None], pa.timestamp("ns", "UTC")),
        "tags": pa.array([[1], [], None]),
    }
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    write_table(read_batches(tmp_path / "in.parquet", rows=2), tmp_path / "out.parquet")
    before, after = (pq.read_table(tmp_path / name) for name in ("in.parquet", "out.parquet"))
    assert (after.schema, after["item"].to_pylist()) == (before.schema, ["tea", "jam", "tea"])
    assert after.drop_columns("item") == before.drop_columns("item")


@pytest.mark.parametrize("index", [pd.RangeIndex(100, 103, name="row"), pd.Index([7, 3, 5])])
def test_pandas_reads_back_what_it_wrote(tmp_path, index):
    ids = pd.array([2**60 + 1, None, 3], "Int64")
    frame = pd.DataFrame({"item": pd.Categorical(["tea", "jam", "tea"]), "id": ids}, index=index)
    frame.to_parquet(tmp_path / "in.parquet")
    batches = read_batches(tmp_path / "in.parquet", rows=2)
    write_table((b.with_columns({"kind": b.texts}) for b in batches), tmp_path / "out.parquet")
    expected = frame.assign(kind=["tea", "jam", "tea"])
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), expected)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_date_beyond_pythons_is_passed_through(tmp_path, suffix):
    days, small = pa.array([3_000_000, 1], pa.date32()), pa.array([0.1, None], pa.float32())
    pq.write_table(
        pa.table({"item": ["tea", "jam"], "on": days, "x": small}), tmp_path / "in.parquet"
    )
    table = copied(read_table(tmp_path / "in.parquet"), tmp_path / f"out{suffix}")
    assert (table.strings("on"), table.strings("x")) == (["10183-09-21", "1970-01-02"], ["0.1", ""])


@pytest.mark.parametrize(
    ("cells", "stored"),
    [
        ([1, "NA", None], ["1", "NA", None]),
        ([1, 2.5, float("nan")], [1.0, 2.5, None]),
        ([date(2024, 1, 2), datetime(2024, 1, 2, 3)], [datetime(2024, 1, 2, h) for h in (0, 3)]),
        ([2**70], [str(2**70)]),
    ],
)
def test_parquet_gives_a_mixed_column_one_type(tmp_path, cells, stored):
    assert copied(Table.from_columns({"n": cells}), tmp_path / "out.parquet").column("n") == stored


TEA = Table.from_columns({"item": ["tea"], "n": [1]})


@pytest.mark.parametrize(
    ("tables", "name", "message"),
    [
        (TEA, "out.txt", "end its name with one of .csv"),
        ([], "out.csv", "no table to write"),
        ([TEA, TEA.with_columns({"more": [1]})], "out.csv", "a batch has columns"),
        ([TEA, replace(TEA, cells=(("jam",), (1.5,)))], "out.parquet", "types differ"),
        (replace(TEA, header=("n", "n")), "out.parquet", "share a name"),
        (TEA.with_columns({"note": ["x" * 32_768]}), "out.xlsx", "row 1, column 'note' has 32,768"),
        (Table(("n",), (range(2**20),), range(2**20)), "out.xlsx", "1,048,575 rows"),
    ],
)
def test_what_cannot_be_written_leaves_no_file(tmp_path, tables, name, message):
    with pytest.raises(ValueError, match=message):
        write_table(tables, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_output_is_checked_against_the_inputs(tmp_path):
    write_table(TEA, tmp_path / "in.csv")
    with pytest.raises(ValueError, match="also an input"):
        check_output(f"{tmp_path}/./in.csv", tmp_path / "in.csv")


def test_a_missing_extra_is_named_before_the_work(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(ModuleNotFoundError, match=r'pip install "\.\[parquet\]"'):
        check_output(tmp_path / "out.parquet")
