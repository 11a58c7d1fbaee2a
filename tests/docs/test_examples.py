"""The README's and the docs' examples run, page by page and in order, on the whole of WordNet.

A `console` block's commands must succeed and print each line shown under them, where `…` stands
for anything. A `python` block is run, as a doctest if it has prompts, and an `sql` block must run.
"""

import doctest
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from lexstore import Store

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(console|python|sql)\n(.*?)^```", page.read_text(), re.M | re.S)


def squeezed(text):
    """Column widths follow the rows, of which a page may show only some."""
    return re.sub(r"-{3,}", "---", " ".join(text.split()))


def run_console(block):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = subprocess.run(
            ["bash", "-c", f'lexstore() {{ "{sys.executable}" -m lexstore "$@"; }}; {command}'],
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == int(shown.startswith("Error")), f"{command}\n{done.stderr}"
        printed = squeezed(done.stderr + done.stdout)
        for line in shown.splitlines():
            pattern = ".*".join(re.escape(squeezed(piece)) for piece in line.split("…"))
            assert re.search(pattern, printed), f"{command}\nlacks: {line}\n{done.stdout}"


def run_python(block, names, page):
    if ">>>" not in block:
        exec(compile(block, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, clear_globs=False).failed
    names.update(test.globs)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, encoded_path, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    store = Store(shutil.copy(encoded_path, tmp_path / "lexstore.duckdb"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXSTORE_DB", str(store.path))
    names = {}
    for language, block in blocks(page):
        if language == "console":
            run_console(block)
        elif language == "python":
            run_python(block, names, page)
        else:
            with store:
                store.sql(block)
    store.path.unlink()


MODULES = [path for path in (ROOT / "lexstore").rglob("*.py") if ">>>" in path.read_text()]


@pytest.mark.parametrize("path", sorted(MODULES), ids=lambda path: path.stem)
def test_the_docstrings_examples_run(path, wordnet):
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    failed, attempted = doctest.testmod(module, extraglobs={"store": wordnet})
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
