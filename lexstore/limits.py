"""The sizes past which an input is refused. All lie well above real use; see docs/files.md."""

MAX_TERM_CHARACTERS = 1_000
MAX_DEFINITION_CHARACTERS = 20_000
MAX_LINE_CHARACTERS = 1_000_000
MAX_TABLE_CELLS = 50_000_000
MAX_EXPANDED_BYTES = 1024**3
"""What one archive, workbook or compressed file may hold once it is unpacked."""
