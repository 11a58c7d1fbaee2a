"""What a revision does must not change with the rest of the code."""

import ast
from pathlib import Path

import pytest

MIGRATIONS = Path(__file__).parents[2] / "migrations"


def imported_packages(source):
    """The packages that the source imports, anywhere. One from a higher folder counts as ours."""
    packages = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            packages |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level > 1:
            packages.add("lexstore")
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            packages.add(node.module.partition(".")[0])
    return packages


@pytest.mark.parametrize("path", sorted(MIGRATIONS.rglob("*.py")), ids=lambda path: path.stem)
def test_a_migration_imports_no_code_of_lexstore(path):
    assert "lexstore" not in imported_packages(path.read_text())


@pytest.mark.parametrize(
    "source", ["import lexstore.db", "def f():\n from lexstore import db", "from .. import db"]
)
def test_each_form_of_import_is_noticed(source):
    assert imported_packages(source) == {"lexstore"}
