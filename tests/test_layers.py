"""Imports run one way, and a lookup pays for no library that it does not use."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "lexstore"
LAYERS = [
    {"errors", "package_files", "telemetry", "version"},
    {"files", "garbage_collection", "hub", "inference", "limits", "progress"},
    {"db"},
    {"runs", "tabular"},
    {"embeddings"},
    {"ingest"},
    {"lexicon", "history"},
    {"review"},
    {"placement", "attributes", "export"},
    {"web"},
    {"api"},
    {"__init__"},
    {"cli"},
    {"__main__"},
]
SLOW_TO_IMPORT = ["alembic", "gensim", "nltk", "numpy", "pyarrow", "rich", "sklearn", "sqlalchemy"]


def imports():
    """Each module's dotted name within the package, and those of the modules it imports from."""
    modules = {
        ".".join(p.relative_to(PACKAGE).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")
    }
    found = {}
    for name, path in modules.items():
        targets = {
            target.removeprefix("lexstore.")
            for node in ast.walk(ast.parse(path.read_text()))
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lexstore")
            for target in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        }
        found[name] = targets & modules.keys()
    return found


def test_a_package_imports_only_from_those_below_it():
    height = {package: n for n, layer in enumerate(LAYERS) for package in layer}
    upward = [
        (module, target)
        for module, targets in imports().items()
        for target in targets
        if (own := module.split(".")[0]) != (other := target.split(".")[0])
        and height[other] >= height[own]
    ]
    assert upward == []


def test_no_modules_import_one_another():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_a_lookup_imports_no_slow_library(mini_path):
    command = ["-X", "importtime", "-m", "lexstore", "--db", mini_path, "lookup", "dog"]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported.intersection(SLOW_TO_IMPORT)
