import subprocess
import sys
from pathlib import Path

import pytest
from planted import SHOP, grafted

from woffle import load, read_table
from woffle.command import main


@pytest.fixture(scope="module")
def codebook(tmp_path_factory):
    grafted(SHOP).save(path := tmp_path_factory.mktemp("review") / "book")
    return path.read_bytes()


@pytest.fixture
def run(codebook, tmp_path, monkeypatch, capfd):
    """Run a command line beside `book` and `new.txt`, and give its status, output and remarks."""
    monkeypatch.chdir(tmp_path)
    Path("book").write_bytes(codebook)
    Path("new.txt").write_text("Red Wines\nsteel beams\nxqzv\nxqzv\n\n")
    return lambda line: (main(line.split()), *capfd.readouterr())


def decide(path, start, cells):
    """Put three cells under rename_to, merge_into and move_to, in the row that has `start`."""
    lines = Path(path).read_text("utf-8").splitlines()
    lines = [line.replace(",,,,,w", f",{cells},,w") if start in line else line for line in lines]
    Path(path).write_text("\n".join(lines), "utf-8")


def test_next_months_corrections_go_into_the_codebook_and_can_be_undone(run):
    status, _, said = run("assign book new.txt --review new.csv")
    assert (status, "rows assigned: 2 unmatched" in said) == (0, True)
    assert read_table("new.csv").strings("label") == ["xqzv", "steel beams"]
    decide("new.csv", "xqzv", ",,Junk")
    made = "woffle: 1 edit made; new in the broadest tier: 'Junk'\n"
    assert run("review book --edits new.csv") == (0, "", made)
    assert run("review book --edits new.csv") == (0, "", "woffle: 0 edits made\n")
    assert "0 unmatched" in run("assign book new.txt")[2]
    assert "1,Put “xqzv” in the new category “Junk”" in run("review book --log")[1]
    assert run("review book --undo 1")[2] == "woffle: 0 edits made, 1 undone\n"
    assert load("book").assign(["xqzv"]).scores == [0]


def test_a_skipped_decision_has_a_status_of_its_own(run, codebook):
    Path("r.csv").write_text("tier,label,rename_to\n3,drink,Drinks\n3,food,Foods\n")
    for line in ("assign book new.txt", "review book --save other"):
        status, _, said = run(f"{line} --edits r.csv")
        assert status == 3
        assert said.startswith("woffle: r.csv, line 3: rename_to 'Foods' was not applied")
    assert load("other").tiers[-1][0] == "Drinks"
    assert Path("book").read_bytes() == codebook


def test_a_sheet_with_decisions_is_kept_and_knows_its_codebook(run):
    assert run("review book --output r.csv")[0] == run("review book --output r.csv")[0] == 0
    decide("r.csv", ",3,drink,", "Drinks,,")
    run("group new.txt --save other")
    for line, message in {
        "review book --output r.csv": "holds review decisions",
        "assign book new.txt --review r.csv": "holds review decisions",
        "review other --edits r.csv": "is from another codebook",
    }.items():
        status, _, said = run(line)
        assert (status, message in said) == (1, True)
    assert run("review book --edits r.csv")[0] == 0


def test_extend_says_what_it_left_out(run):
    assert "1 unmatched text left out" in run("extend book new.txt")[2]
    assert len(load("book").children()) == 3
    run("extend book new.txt --new-categories --save wider")
    assert len(load("wider").children()) == 4


def test_of_simultaneous_runs_each_is_refused_or_kept(run):
    runs = {}
    for label in ("drink", "metal"):
        Path(f"{label}.csv").write_text(f"tier,label,rename_to\n3,{label},{label}s\n")
        line = [sys.executable, "-m", "woffle", "review", "book", "--edits", f"{label}.csv"]
        runs[f"{label}s"] = subprocess.Popen(line)
    succeeded = {label for label, process in runs.items() if process.wait() == 0}
    assert {edit.label for edit in load("book").edits} == succeeded != set()
