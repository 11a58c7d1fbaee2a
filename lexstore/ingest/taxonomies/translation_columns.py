"""Reading a table's columns in other languages, such as prefLabel@de and definition@fr."""

from collections.abc import Collection, Iterable, Mapping
from itertools import compress

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Translation
from lexstore.ingest.taxonomies.languages import LanguageChoice
from lexstore.tabular import kinds
from lexstore.tabular.grid import Grid, is_filled
from lexstore.tabular.language_codes import main_language
from lexstore.tabular.layout import Finder
from lexstore.tabular.reader import InputTable
from lexstore.tabular.tagged_columns import split_tag, tagged_columns

FIELDS = {"label": kinds.TERM, "synonym": kinds.SYNONYMS, "definition": kinds.DEFINITION}


def translation_columns(names: Collection[str], language: str) -> dict[str, Translation]:
    """What each such column holds, as a translation with no text. `language` is the working one."""
    columns: dict[Translation, str] = {}
    for kind, field in FIELDS.items():
        # Of two columns for one text, such as a definition and a scope note, the likelier is read.
        for key in field.keys:
            for name, tag in tagged_columns(names, [key]).items():
                if main_language(tag) != main_language(language):
                    columns.setdefault(Translation(tag, kind, ""), name)
    return {name: blank for blank, name in columns.items()}


def language_of_table(
    grid: Grid, kind: kinds.Kind, columns: Mapping[str, str | int], choice: LanguageChoice
) -> str:
    """The working language of a tree, by the tags of its columns of terms."""
    chosen = Finder(kind, columns).chosen.get("term", "")
    if tag := split_tag(chosen)[1]:
        return choice.among(grid.name, [[tag]])
    term_keys = next(field.keys for field in kind.fields if field.name == "term")
    headers = [grid.header] if grid.header is not None else grid.first_rows.values()
    header = next((row for row in headers if tagged_columns(row, term_keys)), None)
    if header is None or chosen:
        return choice.wanted
    split = dict(enumerate(map(split_tag, header)))
    tags = {place: tag for place, (key, tag) in split.items() if key in term_keys}
    if choice.asked and {"", main_language(choice.asked)} <= set(map(main_language, tags.values())):
        names = " and ".join(header[place] for place in tags)
        raise LexstoreError(
            f"{grid.name} has terms under {names}, so it is unclear which are in {choice.asked}. "
            "Give each of these columns its language, as in term@en."
        )
    filled = zip(*(is_filled(grid.columns[place]) for place in tags), strict=True)
    return choice.among(grid.name, (compress(tags.values(), row) for row in filled))


def read_translations(table: InputTable, language: str) -> list[list[Translation]]:
    """Those of each row. An empty cell gives one with no text."""
    rows: list[list[Translation]] = [[] for _ in range(len(table))]
    for name, blank in translation_columns(table.extras.column_names, language).items():
        for row, cell in zip(rows, table.parsed_extra(name, FIELDS[blank.kind]), strict=True):
            texts = cell if isinstance(cell, list) else [cell or ""]
            row += [blank._replace(text=text) for text in texts or [""]]
    return rows


def with_text(translations: Iterable[Translation]) -> list[Translation]:
    return [each for each in translations if each.text]
