"""The command: in this process where that will do, and in its own for pipes and signals."""

import csv
import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import woffle
from woffle.command import main

WOFFLE = [sys.executable, "-m", "woffle"]
CSV = (
    "Id,Item,Count\n007,red wine,1\n008,white wine,2\nNA,=steel gate,1\n010,steel post,4\n011,,1\n"
)
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's terminals and devices")


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Run a command line in a folder with `in.csv`, and give its status, rows and complaints."""
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(CSV, "utf-8")

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        out, err = capfd.readouterr()
        return status, list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff")))), err

    return run


def column(rows, name):
    return [row[name] for row in rows]


def test_group_adds_tiers_to_unchanged_rows(run):
    status, rows, err = run("group in.csv")
    assert (status, err) == (0, "")
    assert list(rows[0]) == ["Id", "Item", "Count", "tier_1", "tier_2", "current_labels", "score"]
    assert column(rows, "Id") == ["007", "008", "NA", "010", "011"]
    assert column(rows, "Item")[2] == "'=steel gate"
    assert column(rows, "current_labels") == ["wine", "wine", "steel", "steel", ""]


def test_settings_reach_the_hierarchy(run):
    Path("rules").write_text("post = gate\n'=' = ''\n")
    line = "group in.csv --column ITEM --weight count --rules rules --exact --save book"
    assert column(run(line)[1], "tier_1")[2:4] == ["steel post"] * 2
    assert woffle.load("book").path("steel post")[0].rows == 5
    assert "tier_2" not in run("group in.csv --tiers 1")[1][0]


def test_each_file_can_be_written(run):
    assert run("group in.csv --output out.xlsx --save book --report page.html") == (0, [], "")
    assert openpyxl.load_workbook("out.xlsx").active["A2"].value == "007"
    assert "white wine" in Path("page.html").read_text("utf-8")
    assert run("review book --output sheet.csv") == (0, [], "")
    assert "white wine" in Path("sheet.csv").read_text("utf-8")
    assert column(run("assign book in.csv")[1], "score")[::4] == ["1.0", "0.0"]


def test_assign_gives_one_answer_in_any_batches(run, monkeypatch):
    run("group in.csv --save book")
    whole = run("assign book in.csv")
    monkeypatch.setattr("woffle.command.jobs.BATCH", 2)
    assert run("assign book in.csv") == whole


def test_an_earlier_output_is_an_ordinary_input(run):
    run("group in.csv --save book")
    run("assign book in.csv --output once.csv")
    first = run("assign book in.csv")[1][0]
    for line in ("group", "assign book"):
        status, rows, _ = run(f"{line} once.csv --column item")
        assert (status, rows[0]["tier_1_new"]) == (0, first["tier_1"])
        assert first.items() < rows[0].items()


def test_a_model_of_your_own_is_asked_for_again(run, goods):
    woffle.train_fasttext(goods, epochs=5).save_model("own.bin")
    fitted = run("group in.csv --model own.bin --save book")[1]
    assert "own.bin" in run("assign book in.csv")[2]
    assert column(run("assign book in.csv --model own.bin")[1], "tier_1") == column(
        fitted, "tier_1"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required"),
        ("group in.csv --colum x", "unrecognized"),
        ("group none.csv", "none.csv: No such file"),
        ("group in.csv --column x", "choose from 'Id', 'Item', 'Count'"),
        ("group in.csv --weight id", "line 4, column 'id'"),
        ("group minus.csv --weight n", "minus.csv, line 3, column 'n' has the weight -1"),
        ("group in.csv --output ./in.csv", "also an input"),
        ("group in.csv --report in.csv", "also an input"),
        ("group in.csv --save in.csv", "also an input"),
        ("group in.csv --categories long.txt --report long.txt", "also an input"),
        ("group in.csv --extra-categories long.txt --save long.txt", "also an input"),
        ("group in.csv --extra-categories . --report long.txt", "also an input"),
        ("extend book in.csv --categories long.txt --save long.txt", "also an input"),
        ("classify in.csv --categories long.txt --report long.txt", "also an input"),
        ("group in.csv --output a.csv --report a.csv", "give each its own file"),
        ("group in.csv --report -", "name a file"),
        ("group in.csv --output a.doc", "end its name with"),
        ("group in.csv --output no/a.csv", "no folder"),
        ("group in.csv --tiers 0", "1 or more"),
        ("group in.csv --model in.csv", "not a fastText model"),
        ("group in.csv --rules in.csv", "in.csv, line 1"),
        ("group in.csv --edits in.csv", "no column 'label'"),
        ("group long.txt --output a.xlsx", "a sheet's cell holds"),
        ("assign in.csv in.csv", "not a codebook"),
        ("review none", "none: No such file"),
    ],
)
def test_a_mistake_gets_one_line_before_the_work(run, monkeypatch, line, message):
    Path("minus.csv").write_text("item,n\ntea,1\nrice,-1\n")
    Path("long.txt").write_text("tea " * 10_000)
    monkeypatch.setattr("woffle.grouping.join_spellings", pytest.fail)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, rows, err = run(line)
    assert status != 0
    assert (rows, err.count("\n")) == ([], 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_jotting_beside_the_table_is_not_taken_for_texts(run):
    Path("noted.csv").write_text("id,item,\n1,tea,\n2,jam,\n3,rice,see note\n")
    assert column(run("group noted.csv")[1], "tier_1") == ["tea", "jam", "rice"]
    Path("full.csv").write_text("id,item,\n1,tea,green\n2,jam,plum\n3,rice,\n")
    assert "name the column" in run("group full.csv")[2]


def test_new_categories_are_named_by_the_outline_that_is_given(run):
    Path("ours.txt").write_text("[own brands]\nZorbex, Quillon")
    Path("new.txt").write_text("Zorbex\nQuillon")
    run("group in.csv --save book")
    assert run("extend book new.txt --new-categories --extra-categories ours.txt")[0] == 0
    assert woffle.load("book").tiers[-1][-2:] == ["own brands"] * 2


def test_new_categories_are_found_in_the_language_of_the_codebook(run):
    Path("old.txt").write_text("mesa de roble\nmesa de pino")
    Path("new.txt").write_text("\n".join(new := ["pie", "cake", "pudding", "tart"]))
    run("group old.txt --language es --save book")
    run("extend book new.txt --new-categories")
    spanish, english = (woffle.hierarchy(new, language=code).tiers[-1] for code in ("es", None))
    assert woffle.load("book").tiers[-1][2:] == spanish != english


def test_what_was_left_out_or_assumed_is_told(run):
    Path("titled.csv").write_text("Goods\n\nid,item\n1,tea\n\n\n2,jam\n")
    assert run("group titled.csv")[2].splitlines() == [
        "woffle: titled.csv: left out 1 title row above the header",
        "woffle: titled.csv: left out 2 empty rows",
    ]
    Path("bare.csv").write_text("tea\njam\n")
    assert "took 'tea' as the header" in run("group bare.csv")[2]
    assert column(run("group bare.csv --no-header")[1], "original") == ["tea", "jam"]


def test_a_closed_pipe_on_windows_ends_quietly(run, monkeypatch):
    class WindowsPipe(io.FileIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    reading, writing = os.pipe()
    os.close(reading)
    with io.TextIOWrapper(WindowsPipe(writing, "w")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert run("group in.csv") == (141, [], "")


def test_a_pipe_in_and_out():
    text = "crème\nCrème\n".encode()
    done = subprocess.run([*WOFFLE, "group", "-"], input=text, capture_output=True, check=True)
    assert done.stdout.decode().split() == ["original,tier_1,current_labels,score"] + [
        f"{original},crème,crème,1.0" for original in ("crème", "Crème")
    ]
    assert done.stderr == b""


@posix
def test_a_terminal_gets_progress_and_a_summary(run):
    screen, terminal = os.openpty()
    for line in ("group in.csv --save book", "assign book in.csv"):
        subprocess.run([*WOFFLE, *line.split()], stdout=terminal, stderr=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    assert all(part in shown for part in ("% naming", "5 rows in 2 tiers", "1 blank or unmatched"))
    assert "current_labels" not in shown


@posix
def test_a_full_disk_or_a_closed_pipe_ends_quietly(run):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*WOFFLE, "group", "in.csv"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in done.stderr
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*WOFFLE, "group", "in.csv"], stdout=writing, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_leaves_the_old_output_whole(run, name):
    number = getattr(signal, name)
    run("group in.csv --save book --output out.csv")
    before = Path("out.csv").read_bytes()
    Path("big.txt").write_text("".join(f"steel part a{n}\n" for n in range(500_000)))
    with subprocess.Popen(
        [*WOFFLE, "assign", "book", "big.txt", "--output", "out.csv"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as child:
        while child.poll() is None and not any(Path().glob(".woffle-*")):
            pass
        child.send_signal(number)
        assert child.stderr.read().count(b"\n") == 1
    assert child.returncode == 130
    assert Path("out.csv").read_bytes() == before
    assert not any(Path().glob(".woffle-*"))
