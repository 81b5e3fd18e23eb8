"""Files as Excel and people save them give the clean file's table, or a clear message."""

import io
import sys
import tracemalloc
from datetime import date, datetime

import openpyxl
import pytest

from woffle.tables import Table, read_batches, read_table, write_table

CLEAN = 'id,item,price\n01,café,2.5\n02,"pipe, 12"" steel",NA\n03,£5 voucher,5\n'
SEMICOLONS = 'id;item;price\n01;café;2.5\n02;"pipe, 12"" steel";NA\n03;£5 voucher;5\n'
HEADER = ("id", "item", "price")
CELLS = (("01", "02", "03"), ("café", 'pipe, 12" steel', "£5 voucher"), ("2.5", "NA", "5"))
SHEET = [HEADER, *zip(*CELLS, strict=True)]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="goods.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "goods.XLSX")
        return tmp_path / "goods.XLSX"

    return save


FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", "|"),
    "sep line": "sep=~\r\n" + SEMICOLONS.replace(";", "~"),
    "spaces after separators": SEMICOLONS.replace(";", ", "),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final line end": CLEAN.rstrip(),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "title": "Goods\n\n" + CLEAN,
    "title on the right": ",,Goods\n,,\n" + CLEAN,
    "padded title": "Goods,,\n,,\n" + CLEAN,
    "title with a comma": "Goods, March\n\n" + SEMICOLONS,
    "title with a quote": '"Best" goods\n\n' + CLEAN,
    "title that is the column's name": "Item\n\n" + CLEAN,
    "export details": "Exported,2024-01-02\nBy,Ann\n\n" + CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
}


@pytest.mark.parametrize("column", [None, "ITEM"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_csv_gives_the_clean_table(saved, form, column):
    table = read_table(saved(FORMS[form], "goods.CSV"), column)
    assert (table.header, table.cells) == (HEADER, CELLS)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["café", "£5", "Größe", "it’s", "€", "½ pint", "20°C", "É"])
def test_one_accent_is_enough(saved, text, encoding):
    assert read_table(saved(text.encode(encoding), "goods.txt")).texts == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [2**16 - 1, 2**18 + 1])
def test_the_first_accent_may_come_late(saved, before, encoding):
    content = ("\n" * before + "é\n").encode(encoding)
    assert read_table(saved(content, "goods.txt")).texts == ["é"]


GROCERIES = {
    "cp1250": "čaj černý,kuřecí prsa,žitná mouka,rýže,jablka červená",
    "cp1251": "хлеб ржаной,сахар,масло сливочное,чай чёрный,яблоки",
    "cp1252": "crème fraîche,jalapeños,£5 voucher,Käse,tea",
    "cp1253": "γάλα,ψωμί,ζάχαρη,τυρί φέτα,κοτόπουλο",
    "cp1254": "süt,şeker,tereyağı,tavuk göğsü,fındık",
    "shift_jis": "牛乳,食パン,りんご,緑茶,しょうゆ",
    "gbk": "大米,牛奶,面包,绿茶,矿泉水",
}


@pytest.mark.parametrize("encoding", GROCERIES)
def test_a_code_page_is_recognised_and_named(saved, encoding):
    texts = GROCERIES[encoding].split(",") * 6
    content = "id,item\r\n" + "".join(f"{n},{text}\r\n" for n, text in enumerate(texts))
    table = read_table(saved(content.encode(encoding)))
    assert table.texts == texts
    assert "--encoding" in table.notes[0]


@pytest.mark.parametrize(("encoding", "mark"), [("cp1251", ""), ("utf-8", "\ufeff")])
def test_an_encoding_can_be_named(saved, encoding, mark):
    path = saved(f"{mark}товар\nсахар\n".encode(encoding))
    assert read_table(path, "товар", encoding=encoding).texts == ["сахар"]


@pytest.mark.parametrize(
    ("content", "column", "texts"),
    [
        ("item\npipe, steel\nwine, red\ntea\n", None, ["pipe, steel", "wine, red", "tea"]),
        ('item\n"pipe, steel"\na, "b"\nc;d\n', None, ["pipe, steel", 'a, "b"', "c;d"]),
        ("item\na\x1fb,\x1f\n", None, ["a\x1fb,\x1f"]),
        ("item\npipe,steel\nwine,red\n", "item", ["pipe,steel", "wine,red"]),
        ("Goods\n\nitem\ntea\njam\n", "item", ["tea", "jam"]),
        ("By,Ann\nOn,Monday\n\nid,item\n1,tea\n", "item", ["tea"]),
        ("item;price\na, b;1,5\nc, d;2,5\n", None, ["a, b", "c, d"]),
        (",item\n0,tea\n1,jam\n", None, ["tea", "jam"]),
        ("item,2023,2024\ntea,1,2\n", None, ["tea"]),
        ("id,item,note\n1,tea\n2\n3,jam,,,\n", None, ["tea", "", "jam"]),
        ('id,item\n1,"a\r\n\r\nb"\n2,12" pipe\n', None, ["a\r\n\r\nb", '12" pipe']),
        ("id,item\n", "item", []),
        ("item,\ntea,\njam,1/2/2024\nsalt,2/2/2024\n", None, ["tea", "jam", "salt"]),
        ("item,\ntea,\njam,late\nitem,late\n", "item", ["tea", "jam", "item"]),
        ("Product,,\nid,item,price\n1,tea,2\n", "item", ["tea"]),
        ("Goods\nitem,2023,2024\ntea,1,2\n", "item", ["tea"]),
        ('item\n""\ntea\n\n" "\n""\n', None, ["", "tea", " ", ""]),
        ('id\titem\n1\t"Best" tea\n"2"\t"12" pipe"x"\n', None, ['"Best" tea', '"12" pipe"x"']),
        ('id,item\n1,"1 High St\nLeeds, UK"\n', None, ["1 High St\nLeeds, UK"]),
        ('id,item\r\n1,"tea\n2,5 kg"\r\n', None, ["tea\n2,5 kg"]),
        pytest.param(
            "id,item,,\n" + "1,tea,,\n" * 150 + "2,jam,,x\n",
            "item",
            ["tea"] * 150 + ["jam"],
            id="late",
        ),
    ],
)
def test_no_row_is_lost_or_split(saved, content, column, texts):
    assert read_table(saved(content), column).texts == texts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('id,item\n1,tea\n2,"pipe\n3,jam\n', "line 3 has a quote that does not close"),
        ('id,item\n1,"pipe\n2,tea\n3,"jam"\n', "line 2 has a quote that does not close"),
        pytest.param('id,item\n1,"a\n' + "2,tea\n" * 30_000, "line 2 has an unclosed", id="long"),
        ("id,item\n1,tea\n2,pipe, steel\n", "line 3 has 3 cells and the header has 2"),
        ("id,item\n1,wine,red\n2,pipe,steel\n", "line 2 has 3 cells and the header has 2"),
        ("Goods\n\nitem\ntea\n", "could be a title or the header"),
        ("item\npipe, steel\nwine, red\n", "could be a title or the header"),
        ("Goods\nitem,n\ntea,1\n", "could be a title or the header"),
        ("item,\ntea,\njam,late\nsalt,late\n", "could be a title or the header"),
        ("item,\ntea,\n\njam,late\nsalt,late\n", "could be a title or the header"),
        ("Goods\n\nitem,shop\ntea,A\n", r"'item', 'shop' \(the header is on line 3\)"),
        ('id,item\n1,"tea\n2,jam\n3,pipe 12"\n4,salt\n', "line 2 has a quote .* down to line 4"),
        ('id;item\r\n1;tea\r\n2;"\r\n3;"\r\n', "line 3 has a quote .* down to line 4"),
        (b"\0\1\2\3" * 20, "is not text"),
        pytest.param("é\n".encode() * 50_000 + b"\xe9\n", "not text in one encoding", id="mixed"),
    ],
)
def test_a_doubtful_csv_is_refused(saved, content, message):
    with pytest.raises(ValueError, match=message):
        _ = read_table(saved(content)).texts


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("goods.pdf", {}, "save it as one of .txt, .csv"),
        ("goods.xlsx", {}, "is not a workbook"),
        ("goods.parquet", {}, "is not Parquet"),
        ("goods.csv", {"sheet": "March"}, "leave out sheet"),
        ("goods.csv", {"encoding": "klingon"}, "is unknown"),
        ("goods.csv", {"rows": 0}, "give 1 or more"),
        ("goods.csv", {"column": "café"}, "has no column 'café'"),
    ],
)
def test_a_mistake_fails_before_any_batch_is_taken(saved, name, options, message):
    with pytest.raises(ValueError, match=message):
        read_batches(saved(CLEAN, name), **options)


def test_errors_name_the_line_that_an_editor_shows(saved):
    path = saved('Goods\n\nitem,n\n"two\nlines",1\n\njam,few\n')
    with pytest.raises(ValueError, match=r"goods\.csv, line 7, column 'n' has 'few'"):
        read_table(path, "item").numbers("n")


def test_text_has_a_row_for_each_line_that_is_not_blank(saved):
    table = read_table(saved('a, b\r\n\n  \n"c\r007 \u2028x', "goods.txt"))
    assert (table.column("original"), table.places) == (["a, b", '"c', "007 \u2028x"], (1, 4, 5))


@pytest.mark.parametrize("form", ["tabs", "clean", "semicolons", "bars"])
def test_a_sheet_saved_as_text_has_columns(saved, form):
    path = saved(FORMS[form].encode("utf-16"), "goods.txt")
    assert read_table(path, "item").cells == CELLS
    assert len(read_table(path, "original")) == 4
    with pytest.raises(ValueError, match="has columns that are separated by"):
        read_table(path)


@pytest.mark.parametrize("name", ["names.txt", "names.csv"])
def test_the_commas_of_prose_make_no_columns(saved, name):
    names = ["Smith, Ann", "Jones, Bo"]
    assert read_table(saved("\n".join(names), name), header=False).texts == names


@pytest.mark.parametrize(
    ("content", "header"),
    [("tea\njam\n", ("original",)), ("1,tea\n2,jam\n", ("column_1", "column_2"))],
)
def test_a_first_row_that_could_be_data_is_pointed_out_and_can_be_kept(saved, content, header):
    assert (
        "'tea' as the header; if it is data, add one or pass --no-header"
        in read_table(saved(content)).notes[0]
    )
    table = read_table(saved(content), header=False)
    assert (table.header, table.texts, table.notes) == (header, ["tea", "jam"], ())


def test_the_last_batch_says_all_that_was_left_out(saved):
    path = saved('Goods\nMarch\n\nid,item\n\n1,"a\n\nb"\n2,jam\n,\n\n3,salt\n')
    *_, last = read_batches(path, rows=1)
    assert last.notes == ("left out 2 title rows above the header", "left out 3 empty rows")
    assert read_table(saved(CLEAN)).notes == ()
    assert "from line 3 as one" in read_table(saved('item\ntea\n"\njam\n"\nx\n'), "item").notes[0]


@pytest.mark.parametrize(
    ("column", "texts"), [("original", ["id,item", "1,café"]), ("item", ["café"])]
)
def test_standard_input_is_csv_or_whole_lines(monkeypatch, column, texts):
    piped = io.TextIOWrapper(io.BytesIO("id,item\n1,café\n".encode("cp1252")))
    monkeypatch.setattr(sys, "stdin", piped)
    assert read_table("-", column).texts == texts


@pytest.mark.parametrize("column", [None, "item"])
@pytest.mark.parametrize(
    "sheets",
    [
        {"goods": SHEET},
        {"goods": [["Goods"], [], *SHEET[:2], [" "], *SHEET[2:]]},
        {"goods": [[], *([None, *row] for row in SHEET)]},
        {"goods": SHEET, "hidden": SHEET},
    ],
)
def test_each_form_of_workbook_gives_the_clean_table(workbook, sheets, column):
    table = read_table(workbook(**sheets), column)
    assert (table.header, table.cells) == (HEADER, CELLS)


def test_a_sheets_cells_keep_their_types_and_rows(workbook):
    cells = ["007", 7, 1.5, True, date(2024, 1, 2), datetime(2024, 1, 2, 3, 4), "#N/A", None]
    table = read_table(workbook(goods=[[], ["n", "cell"], *enumerate(cells)]))
    assert list(map(repr, table.column("cell"))) == list(map(repr, cells))
    assert table.where(0).endswith("goods.XLSX, sheet 'goods', row 3")


def test_a_sheet_is_chosen_by_its_column_or_its_name(workbook):
    path = workbook(march=SHEET, april=SHEET[:2], shops=[["id", "shop"], [1, "A"]])
    assert read_table(path, "shop").texts == ["A"]
    assert read_table(path, "item", sheet="April").texts == ["café"]
    with pytest.raises(ValueError, match=r"name one of 'march', 'april'$"):
        read_table(path, "item")
    with pytest.raises(ValueError, match="name one of 'answers', 'lookup'"):
        read_table(workbook(answers=[["answer"], ["tea"]], lookup=SHEET))
    with pytest.raises(ValueError, match="has no sheet 'may'"):
        read_table(path, sheet="may")


def test_an_empty_workbook_is_refused(workbook):
    with pytest.raises(ValueError, match="is empty"):
        read_table(workbook())


@pytest.mark.parametrize("name", ["goods.csv", "goods.parquet"])
def test_batches_keep_the_first_ones_column_and_count_on(tmp_path, name):
    table = Table.from_columns({"item": ["tea", "jam", "7"], "note": ["1", "2", "late"]})
    write_table(table, tmp_path / name)
    batches = list(read_batches(tmp_path / name, rows=2))
    assert [batch.texts for batch in batches] == [["tea", "jam"], ["7"]]
    assert batches[1].where(0) == read_table(tmp_path / name).where(2)


@pytest.mark.parametrize("name", ["goods.csv", "goods.txt"])
def test_copying_in_batches_takes_far_less_memory_than_the_file(saved, name):
    path = saved("item\n" + f"{'tea ' * 250}\n" * 8000, name)
    next(read_batches(path, rows=1))  # imports
    tracemalloc.start()
    write_table(read_batches(path, rows=50, encoding="utf-8"), path.with_name("copy.csv"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4 < path.with_name("copy.csv").stat().st_size
