"""The vectors of WordNet 3.0's synsets that ship with the package, so that nobody waits for them.

The file is an Arrow stream that scripts/training/synset_vectors.py makes. A row is the key of a
text and its vector's rounded coordinates on the principal axes, which are in the file's metadata.
"""

import numpy as np
import pyarrow as pa

from lexstore.embeddings.encoder import DIMENSIONS
from lexstore.embeddings.matrices import ROWS_PER_BLOCK, blocks
from lexstore.embeddings.synset_vectors import Codes, RowNumbers, quantize
from lexstore.inference import shipped

FILE = shipped("synset-vectors.arrows")
# The key is a 48-bit hash, so about one new text in two billion collides with a shipped text.
TEXT_KEY = "('0x' || left(md5(text), 12))::bigint"


def shipped_keys() -> pa.Table:
    """Each `key` of the file and its row number, `shipped_row`, without reading the vectors."""
    keys = _read(pa.ipc.IpcReadOptions(included_fields=[0]))
    return keys.append_column("shipped_row", pa.arange(0, len(keys)))


def shipped_vectors(rows: RowNumbers) -> Codes:
    """The vectors in these rows of the file."""
    table = _read()
    axes = np.frombuffer(table.schema.metadata[b"axes"], "<i2").astype(np.float32)
    coordinates = np.stack(table.columns[1:])
    codes = np.empty((len(rows), DIMENSIONS), np.int8)
    for block in blocks(len(rows), ROWS_PER_BLOCK):
        chosen = coordinates.take(rows[block], axis=1).T.astype(np.float32)
        # The sums are integers below 2**24, exact in float32, so every machine gets the same
        # result.
        codes[block] = quantize(chosen @ axes.reshape(-1, DIMENSIONS))
    return codes


def _read(options: pa.ipc.IpcReadOptions | None = None) -> pa.Table:
    return pa.ipc.open_stream(pa.memory_map(str(FILE)), options=options).read_all()
