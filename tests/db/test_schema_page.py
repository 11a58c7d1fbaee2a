"""docs/schema.md, and the comments that it is written from."""

from schema_page import COLUMNS, PAGE, page, public_relations

from lexstore.db.database import Database


def test_the_page_is_current():
    current = PAGE.read_text("utf-8") == page()
    assert current, "Run python scripts/schema_page.py"


def test_every_public_column_has_a_comment(mini_path):
    with Database(mini_path).connect() as store:
        names = [name for name, *_ in public_relations(store)]
        bare = [
            f"{name}.{column}"
            for name in names
            for column, _, comment in store.execute(COLUMNS, [name]).fetchall()
            if not comment
        ]
    assert {"synsets", "gloss_tokens", "placements", "attribute_decisions"} <= set(names)
    assert bare == []
