"""Editing lines of a user's text file, so that every other byte stays as it was."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import mode

from lexstore.progress import warn
from lexstore.tabular.decoding import detect

LINE_END = re.compile(r"(\r\n|\r|\n)")


class EditedLines:
    """Lines are numbered from 1, as in the original, whatever has been edited since."""

    def __init__(self, name: str, content: bytes) -> None:
        self._name = name
        self._content = content
        reading = detect(name, content)
        has_mark = reading.encoding == "utf_8" and reading.bom
        self._encoding = "utf_8_sig" if has_mark else reading.encoding
        pieces = LINE_END.split(str(reading))
        self.lines: list[str] = pieces[::2]
        self._ends: list[str] = pieces[1::2]
        self._replaced: dict[int, list[str]] = {}
        self._inserted: dict[int, list[str]] = defaultdict(list)

    def text(self) -> str:
        """The original, as the readers see it."""
        return "\n".join(self.lines)

    def replace(self, first: int, last: int, lines: Iterable[str]) -> None:
        self._replaced |= {number: [] for number in range(first, last)}
        self._replaced[last] = list(lines)

    def insert_after(self, number: int, lines: Iterable[str]) -> None:
        self._inserted[number] += lines

    def to_bytes(self) -> bytes:
        if not (self._replaced or self._inserted):
            return self._content
        # The last piece is the end of the last line, which the original does not have.
        text = "".join([*self._pieces()][:-1])
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:
            warn(f"The encoding of {self._name} lacks some new letters, so the export is UTF-8.")
            return text.encode("utf_8_sig")

    def _pieces(self) -> Iterator[str]:
        usual_end = mode(self._ends or ["\n"])
        for line in self._inserted.get(0, ()):
            yield from (line, usual_end)
        originals = zip(self.lines, [*self._ends, usual_end], strict=True)
        for number, (original, end) in enumerate(originals, start=1):
            for line in self._replaced.get(number, (original,)):
                yield from (line, end)
            for line in self._inserted.get(number, ()):
                yield from (line, usual_end)
