import ast
from pathlib import Path

import woffle

PACKAGE = Path(woffle.__file__).parent
LAYERS = [
    {"_core"},
    {"stage"},
    {"language"},
    {"parsing", "embedding", "clustering", "labelling", "tables"},
    {"toolkit", "hcluster", "sentiment"},
    {"schemes"},
    {"coding", "review"},
    {"tiering", "codebook", "views"},
    {"result"},
    {"grouping"},
    {"opening", "classifying"},
    {"command", "distributed"},
    {"__init__", "__main__"},
]


def layer(part):
    return next((height for height, parts in enumerate(LAYERS) if part in parts), -1)


def imported(path):
    """Yield the parts of woffle that a file imports from."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("woffle"):
            yield from node.module.split(".")[1:2] or (name.name for name in node.names)


def test_imports_run_one_way():
    edges = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), part)
        for path in PACKAGE.rglob("*.py")
        for part in imported(path)
    }
    assert ("command", "result") in edges
    assert {(a, b) for a, b in edges if a != b and layer(b) >= layer(a)} == set()
