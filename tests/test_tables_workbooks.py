"""A workbook that goes in comes out looking the same, with the new columns added."""

import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from woffle.tables import Table, read_table, write_table

ROWS = [["zip", "item", "share"], [501, "tea", 0.15], [2, "jam", 0.2], [30, "salt", 0.65]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    for row in ROWS:
        sheet.append(row)
    return sheet


@pytest.fixture
def saved(sheet, tmp_path):
    def save():
        sheet.parent.save(tmp_path / "in.xlsx")
        return tmp_path / "in.xlsx"

    return save


def widened(path, **options):
    """Add a column `kind` to a workbook, and open the copy with another library."""
    table = read_table(path, **options)
    out = path.with_name("out.xlsx")
    write_table(table.with_columns({"kind": [text.upper() for text in table.texts]}), out)
    return openpyxl.load_workbook(out).active


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def column(sheet, letter):
    return [cell.value for cell in sheet[letter]]


def test_formats_titles_and_gaps_are_kept(sheet, saved):
    sheet.insert_rows(3)
    sheet.insert_rows(1, 2)
    sheet["A1"], sheet["C3"].font = "Goods", Font(bold=True)
    sheet["A4"].number_format, sheet["C4"].number_format = "00000", "0%"
    sheet["D4"].font = sheet["F4"].font = Font(italic=True)
    sheet.column_dimensions["B"].width = 33
    out = widened(saved())
    assert column(out, "D") == [None, None, "kind", "TEA", None, "JAM", "SALT"]
    assert (out["A1"].value, out["A4"].number_format, out["C4"].number_format) == (
        "Goods",
        "00000",
        "0%",
    )
    assert (out["D3"].font.b, out["F4"].font.i, out.column_dimensions["B"].width) == (
        True,
        True,
        33,
    )


def test_what_is_hidden_stays_hidden_and_the_new_column_shows(sheet, saved):
    sheet.column_dimensions.group("C", "XFD", hidden=True)
    sheet.row_dimensions[3].hidden = True
    out = widened(saved())
    shown = {name: not span.hidden for name, span in out.column_dimensions.items()}
    assert shown == {"C": False, "D": True, "E": False}
    assert (out.row_dimensions[3].hidden, out["D3"].value) == (True, "JAM")
    assert read_table(saved()).notes == ("read 1 hidden row with the rest",)


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "-"])
def test_a_hidden_column_is_not_shown_in_another_format(
    sheet, saved, name, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    sheet.column_dimensions["C"].hidden = True
    with pytest.raises(ValueError, match="hidden column 'share'"):
        write_table(read_table(saved()), name)
    assert (list(tmp_path.glob("out*")), capsys.readouterr().out) == ([], "")


def test_rows_under_a_merged_cell_get_its_text(sheet, saved):
    sheet.merge_cells("B2:B3")
    out = widened(saved())
    assert (column(out, "D"), str(out.merged_cells)) == (["kind", "TEA", "TEA", "SALT"], "B2:B3")


def test_a_formula_with_no_value_is_kept_or_named(sheet, saved, tmp_path):
    sheet["C3"] = "=A3*2"
    assert widened(saved())["C3"].value == "=A3*2"
    with pytest.raises(ValueError, match="row 3, column 'share' has a formula with no value"):
        write_table(read_table(saved()), tmp_path / "out.csv")
    sheet["B4"] = "=UPPER(B3)"
    with pytest.raises(ValueError, match="row 4 has a formula with no value; open"):
        _ = read_table(saved()).texts


def test_charts_other_sheets_and_saved_values_are_untouched_and_a_table_grows(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "in.xlsx") as book:
        goods = book.add_worksheet("R&D")
        goods.add_table("A1:C4", {"data": ROWS[1:], "columns": [{"header": n} for n in ROWS[0]]})
        goods.write_formula("C2", "=A2*2", value=1002)
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": ["R&D", 1, 0, 3, 0]})
        goods.insert_chart("H2", chart)
        book.add_worksheet("notes").write("A1", "Read me")
    table = widened(path, column="item").tables["Table1"]
    assert (table.ref, table.autoFilter.ref, table.column_names) == (
        "A1:D4",
        "A1:D4",
        [*ROWS[0], "kind"],
    )
    before, after = parts(path), parts(tmp_path / "out.xlsx")
    assert {name for name in before if before[name] != after[name]} == {
        SHEET,
        "xl/tables/table1.xml",
    }
    assert read_table(tmp_path / "out.xlsx", "item").column("share") == [1002, 0.2, 0.65]


@pytest.mark.parametrize(("before", "after"), [("A1:C4", "A1:D4"), ("A1:H4", "A1:H4")])
def test_a_filter_takes_in_the_new_column(sheet, saved, before, after):
    sheet.auto_filter.ref = before
    assert widened(saved()).auto_filter.ref == after


def test_a_hidden_cell_above_the_table_stays_hidden(sheet, saved):
    sheet.insert_rows(1, 2)
    sheet["D1"], sheet.column_dimensions["D"].hidden = "margin", True
    out = widened(saved())
    assert (out.column_dimensions["D"].hidden, out["E4"].value) == (True, "TEA")


def test_a_sheet_without_a_header_gains_none(sheet, saved):
    sheet.delete_rows(1)
    assert "--no-header" in read_table(saved()).notes[0]
    assert column(widened(saved(), header=False), "D") == ["TEA", "JAM", "SALT"]


@pytest.mark.parametrize(
    "respell",
    [
        lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: re.sub(r' r="\w+"', "", xml),
        lambda xml: xml.replace('"', "'").replace("><c ", ">\n  <c "),
    ],
    ids=["prefixes", "no references", "single quotes and indents"],
)
def test_other_programs_spell_the_xml_otherwise(saved, respell):
    contents = parts(path := saved())
    repacked(path, contents | {SHEET: respell(contents[SHEET].decode())})
    assert list(widened(path).values) == [
        (*row, "kind" if at == 0 else row[1].upper()) for at, row in enumerate(ROWS)
    ]


def test_macros_are_left_behind(tmp_path):
    (tmp_path / "vbaProject.bin").write_bytes(b"macros")
    with xlsxwriter.Workbook(path := tmp_path / "in.xlsm") as book:
        book.add_worksheet().write_column("A1", ["item", "tea"])
        book.add_vba_project(str(tmp_path / "vbaProject.bin"))
    assert widened(path)["B2"].value == "TEA"
    after = parts(tmp_path / "out.xlsx")
    assert not re.search(
        b"macro|vbaProject.bin", b"".join([*after.values(), *map(str.encode, after)])
    )


def test_a_table_that_was_changed_is_written_afresh(saved, tmp_path):
    table = read_table(saved())
    write_table(replace(table, cells=tuple(c[::-1] for c in table.cells)), tmp_path / "out.xlsx")
    assert read_table(tmp_path / "out.xlsx").texts == ["salt", "jam", "tea"]
    write_table([table, table], tmp_path / "out.xlsx")
    assert len(read_table(tmp_path / "out.xlsx")) == 6


PIECES = st.sampled_from([*"<>&\"'=\r\n\t\0\x1f é", "_x000D_", "_x0041", "</row>", "007"])


@given(st.lists(st.lists(PIECES, min_size=1, max_size=4).map("".join), min_size=3, max_size=3))
def test_added_texts_stay_texts(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "added.xlsx"
    write_table(Table.from_columns({"item": ["tea", "jam", "salt"]}), path)
    added = {"text": texts, "score": [0.5, 1, None]}
    write_table(read_table(path).with_columns(added), path)
    assert {name: read_table(path, "item").column(name) for name in added} == added


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's record of memory")
@pytest.mark.parametrize(("stray", "rows"), [(" ", 3), ("note", 4)])
def test_a_far_cell_takes_no_memory(sheet, saved, stray, rows):
    sheet["CQ1048576"] = stray
    script = """if True:
        import sys, woffle
        table = woffle.read_table(sys.argv[1], "item")
        woffle.write_table(table.with_columns({"kind": table.texts}), sys.argv[1])
        print(len(table), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    """
    found, kilobytes = map(
        int, subprocess.check_output([sys.executable, "-c", script, saved()]).split()
    )
    assert (found, kilobytes < 300_000) == (rows, True)
