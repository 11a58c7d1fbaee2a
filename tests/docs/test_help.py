"""The commands agree with one another, with `Store` and with the manual."""

from collections import defaultdict
from pathlib import Path

import pytest
from helpers import commands
from typer.testing import CliRunner

from lexstore import Store
from lexstore.cli.main import app

COMMANDS = dict(commands())
MANUAL = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_a_command_has_a_twin_an_example_a_page_and_whole_help(path, monkeypatch, tmp_path):
    monkeypatch.setenv("LEXSTORE_DB", str(tmp_path / "unused.duckdb"))
    assert hasattr(Store, "_".join(path).replace("-", "_"))
    assert " ".join(path) in COMMANDS[path].help.partition("Example")[2]
    assert f"lexstore {' '.join(path)}" in MANUAL
    assert all(parameter.help for parameter in COMMANDS[path].params)
    page = " ".join(CliRunner().invoke(app, [*path, "--help"]).output.split())
    assert "…" not in page


def test_a_flag_takes_the_same_kind_of_value_everywhere():
    kinds = defaultdict(set)
    for command in COMMANDS.values():
        for parameter in command.params:
            if parameter.opts[0].startswith("--"):
                kinds[parameter.opts[0]].add((parameter.metavar, *parameter.opts))
    assert [flag for flag, found in kinds.items() if len(found) > 1] == []
