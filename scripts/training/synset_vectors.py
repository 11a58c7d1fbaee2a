"""Rebuild the shipped vectors of WordNet 3.0's synsets, after their texts have changed.

Each vector is turned onto the principal axes and rounded. Most coordinates then take only a few
values, so a column of them compresses to about two bits a number.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
from training.start import parser, scratch_store

from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.shipped_vectors import FILE, TEXT_KEY, shipped_vectors
from lexstore.embeddings.synset_vectors import quantize

# A coarser step makes the file smaller. This one keeps the mean cosine above 0.98.
STEP = 0.036
AXIS_SCALE = 2**14
TEXTS = f"""
    select text, {TEXT_KEY} as key, any_value(vector) as vector
    from synset_texts left join synset_vectors using (synset_id, pos, text)
    group by text
    order by min(pos || synset_id)
"""


def main(prepared: Path | None) -> None:
    with scratch_store(prepared) as store:
        texts = store.sql(TEXTS)
    exact = _exact_vectors(texts)
    _write(texts["key"], exact)
    restored = _unit(shipped_vectors(np.arange(len(texts))).astype(np.float32))
    cosines = (restored * exact).sum(axis=1)
    print(f"{len(texts):,} vectors in {FILE.stat().st_size / 1e6:.1f} MB")
    print(f"Cosine with the exact ones: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


def _exact_vectors(texts: pa.Table) -> Vectors:
    """Those of the store are reused if the encoder made them, and not if they were shipped."""
    is_stored = np.asarray(texts["vector"].is_valid())
    codes = np.empty((len(texts), DIMENSIONS), np.int8)
    codes[is_stored] = np.reshape(texts["vector"].combine_chunks().flatten(), (-1, DIMENSIONS))
    sample = np.flatnonzero(is_stored)[::500]
    if not np.array_equal(codes[sample], quantize(encode(texts["text"].take(sample).to_pylist()))):
        is_stored = np.zeros_like(is_stored)
    codes[~is_stored] = quantize(encode(texts["text"].filter(~is_stored).to_pylist()))
    return _unit(codes.astype(np.float32))


def _write(keys: pa.ChunkedArray, vectors: Vectors) -> None:
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors.T
    coordinates = np.rint(axes @ vectors.T / STEP).astype(np.int8)
    table = pa.table(
        {"key": keys.combine_chunks()} | {str(axis): row for axis, row in enumerate(coordinates)},
        metadata={"axes": np.rint(axes * AXIS_SCALE).astype("<i2").tobytes()},
    )
    options = pa.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 19))
    with pa.ipc.new_stream(str(FILE), table.schema, options=options) as file:
        file.write_table(table)


def _unit(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units


if __name__ == "__main__":
    main(parser(__doc__).parse_args().store)
