"""The columns that spell out a row's ancestors: one with the whole path, or one for each level."""

import re
from collections.abc import Iterator, Mapping, Sequence

from lexstore.export.table.sheet import Row, Sheet
from lexstore.ingest.taxonomies.paths import LEVELS, separator_of, split_path

Labels = tuple[str, ...]


class PathColumns:
    """`fields` is ["path"], or the levels in order. It reads the rows before they are edited."""

    def __init__(self, sheet: Sheet, fields: Sequence[str]) -> None:
        self._sheet = sheet
        self._fields = list(fields)
        self._separator = ""
        if self._fields == ["path"]:
            cells = sheet.column("path")
            mark = (cells and separator_of(cells)) or " > "
            self._mark = mark
            self._separator = f" {mark} " if any(f" {mark} " in cell for cell in cells) else mark
        self.originals: dict[Row, Labels] = dict(self._read())
        self.is_outline = not self._separator and any(
            labels and not sheet.get(row, self._fields[0]) for row, labels in self.originals.items()
        )

    def write(self, wanted: Mapping[Row, Labels]) -> None:
        """Make these rows read as wanted, and all others as they did.

        In an outline, a row that was not edited may have leant on one that was.
        """
        above: list[str] = []
        for row in self._sheet.data:
            labels = wanted[row] if row in wanted else self.originals.get(row, ())
            if tuple(filter(None, self._steps(row, above))) != labels:
                self._write(row, labels, above)
            above = self._steps(row, above)

    def _read(self) -> Iterator[tuple[Row, Labels]]:
        above: list[str] = []
        for row in self._sheet.data:
            above = self._steps(row, above)
            yield row, tuple(filter(None, above))

    def _steps(self, row: Row, above: list[str]) -> list[str]:
        if self._separator:
            return list(split_path(self._sheet.get(row, "path"), self._mark))
        cells = [self._sheet.get(row, name) for name in self._fields]
        indent = next((place for place, cell in enumerate(cells) if cell), 0)
        return above[:indent] + cells[indent:]

    def _write(self, row: Row, labels: Labels, above: list[str]) -> None:
        if self._separator:
            self._sheet.set(row, "path", self._separator.join(labels))
            return
        while len(self._fields) < len(labels):
            self._add_level()
        cells = [*labels, *[""] * (len(self._fields) - len(labels))]
        if self.is_outline:
            for place, (label, inherited) in enumerate(zip(labels[:-1], above, strict=False)):
                if label != inherited:
                    break
                cells[place] = ""
        for name, cell in zip(self._fields, cells, strict=True):
            self._sheet.set(row, name, cell)

    def _add_level(self) -> None:
        """Tier 4 is followed by Tier 5, and a header with no number by level 5."""
        last = self._fields[-1]
        number = int(last.removeprefix("level"))
        header = self._sheet.header
        title = self._sheet.get(header, last) if header else ""
        title, count = re.subn(rf"(?<!\d){number}(?!\d)", str(number + 1), title)
        self._fields.append(f"level{number + 1}")
        self._sheet.add_column(self._fields[-1], title if count else f"level {number + 1}")


def level_fields(sheet: Sheet) -> list[str]:
    return [name for name in LEVELS if name in sheet.places]
