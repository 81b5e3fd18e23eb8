import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Let the pages' examples write their files."""
    monkeypatch.chdir(tmp_path)
