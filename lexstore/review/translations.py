"""The texts in other languages that a row states. One with no text stands for an empty cell."""

import json
from collections.abc import Iterable, Sequence

from duckdb import DuckDBPyConnection

from lexstore.ingest.taxonomies.concepts import Translation
from lexstore.ingest.taxonomies.languages import stored_language
from lexstore.ingest.taxonomies.translation_columns import read_translations, with_text
from lexstore.tabular.language_codes import ENGLISH
from lexstore.tabular.reader import InputTable


def translations_of_rows(
    connection: DuckDBPyConnection, table: InputTable
) -> list[list[Translation]]:
    """A column tagged pt is in the store's pt-BR, if the store has no plain pt."""
    rows = read_translations(table, stored_language(connection) or ENGLISH)
    if not any(rows):
        return rows
    known = dict(connection.execute("select code, lang from language_codes").fetchall())
    return [[each._replace(lang=known.get(each.lang, each.lang)) for each in row] for row in rows]


def overridden(earlier: Iterable[Translation], stated: Sequence[Translation]) -> list[Translation]:
    """An earlier text stays unless the row has a column for it."""
    columns = {(each.lang, each.kind) for each in stated}
    return [*(each for each in earlier if (each.lang, each.kind) not in columns), *stated]


def as_json(translations: Iterable[Translation]) -> str | None:
    """As the table `placements` keeps them."""
    objects = [each._asdict() for each in with_text(translations)]
    return json.dumps(objects, ensure_ascii=False) if objects else None


def from_json(text: str | None) -> list[Translation]:
    return [Translation(**each) for each in json.loads(text)] if text else []
