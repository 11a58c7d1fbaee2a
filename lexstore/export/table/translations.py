"""Editing a table's columns in other languages, such as term@de."""

from collections import defaultdict
from collections.abc import Iterable

from lexstore.export.table.edits import Edits
from lexstore.export.table.sheet import Sheet, translation_field
from lexstore.ingest.taxonomies.concepts import Translation


def update_translations(sheet: Sheet, edits: Edits) -> None:
    rows = sheet.by_concept()
    for before, after in edits.differences:
        old = _cells(before.translations if before else ())
        new = _cells(after.translations)
        for name in old | new:
            # A move may have removed the only row that held the text.
            is_written = any(sheet.get(row, name) for row in rows[after.id])
            if old.get(name) != new.get(name) or not is_written:
                sheet.set_once(rows[after.id], name, new.get(name, ""))


def _cells(translations: Iterable[Translation]) -> dict[str, str]:
    texts = defaultdict(list)
    for translation in translations:
        texts[translation_field(translation)].append(translation.text)
    return {name: "; ".join(each) for name, each in texts.items()}
