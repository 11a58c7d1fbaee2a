"""The sizes past which an input is refused. All lie well above real use; see docs/files.md."""

from collections.abc import Sequence

from lexstore.errors import LexstoreError

MAX_TERM_CHARACTERS = 1_000
MAX_DEFINITION_CHARACTERS = 20_000
MAX_LINE_CHARACTERS = 1_000_000
MAX_TABLE_COLUMNS = 16_384
MAX_TABLE_CELLS = 50_000_000
MAX_WNDB_FILE_BYTES = 500_000_000
MAX_EXPANDED_BYTES = 1024**3
"""What one archive, workbook or compressed file may hold once it is unpacked."""
MAX_COLLECTION_BYTES = 8 * 1024**3
"""The same for an archive of translations, whose files are read one at a time."""

MAX_DEPTH = 100
"""Links from a root down to a synset. WordNet has 19. The limit on paths is in paths_above.sql."""

MAX_VECTOR_DIMENSIONS = 16_384
MAX_VECTOR_WORD_BYTES = 10_000
MAX_VECTOR_LINE_BYTES = 1_000_000

MAX_XML_ELEMENTS = 20_000_000
"""Open English WordNet has 1.1 million."""
MAX_COUNT_FILE_BYTES = 100_000_000
"""An information-content file for WordNet 3.0 has 2 million bytes."""


def check_expanded_size(name: str, size: int, is_collection: bool = False) -> None:
    limit = MAX_COLLECTION_BYTES if is_collection else MAX_EXPANDED_BYTES
    if size > limit:
        raise LexstoreError(
            f"{name} holds more than {limit // 1024**2:,} MiB once unpacked, which is "
            "the limit. Split it into smaller files."
        )


def check_line_lengths(name: str, lines: Sequence[str]) -> None:
    longest = max(lines, key=len, default="")
    if len(longest) > MAX_LINE_CHARACTERS:
        raise LexstoreError(
            f"{name}, line {lines.index(longest) + 1}: the line is {len(longest):,} characters "
            f"long, and the limit is {MAX_LINE_CHARACTERS:,}. Check the file's line ends."
        )


def check_table_size(name: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_TABLE_CELLS or columns > MAX_TABLE_COLUMNS:
        raise LexstoreError(
            f"{name} has {rows:,} rows and {columns:,} columns, and the limits are "
            f"{MAX_TABLE_COLUMNS:,} columns and {MAX_TABLE_CELLS:,} cells. Split it, or remove "
            "the cells that are not needed."
        )
