"""docs/schema.md, and the comments that it is written from."""

import runpy
from pathlib import Path

import pytest

from lexstore.store.database import Database

SCRIPT = Path(__file__).parents[2] / "scripts" / "schema_page.py"


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(SCRIPT))


def test_the_page_is_current(script):
    current = script["PAGE"].read_text("utf-8") == script["page"]()
    assert current, "Run python scripts/schema_page.py"


def test_every_public_column_has_a_comment(script, mini_path):
    with Database(mini_path).connect() as store:
        names = [name for name, *_ in script["public_relations"](store)]
        bare = [
            f"{name}.{column}"
            for name in names
            for column, _, comment in store.execute(script["COLUMNS"], [name]).fetchall()
            if not comment
        ]
    assert {"synsets", "gloss_tokens", "placements", "attribute_decisions"} <= set(names)
    assert bare == []
