"""gensim's own saved models, and the names of its downloader."""

import re
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from lexstore.errors import LexstoreError
from lexstore.ingest.vectors.rows import VectorFile

# Narrow on purpose: a mistyped path must not lead to the network.
DOWNLOADER_NAME = re.compile(r"(word2vec|glove|fasttext|conceptnet)(-[a-z0-9]+)+-\d+")


def download_if_named(source: Path) -> Path:
    """The file itself, or gensim's download of that name, which is never a pickle."""
    if source.exists() or not DOWNLOADER_NAME.fullmatch(name := str(source)):
        return source
    _require_gensim(
        f"There is no file {name}, and fetching a model of that name",
        "Download the model's file yourself, and name that.",
    )
    import gensim.downloader

    try:
        with redirect_stdout(sys.stderr):
            return Path(gensim.downloader.load(name, return_path=True))
    except Exception as error:  # The downloader raises plain Exception for a bad checksum.
        raise LexstoreError(
            f"There is no file {name}, and gensim's downloader could not fetch a model of that "
            f"name ({error}). Check the name and the connection, or name a file."
        ) from error


def open_pickle(path: Path) -> VectorFile:
    """Open saved KeyedVectors, or the word vectors of a saved Word2Vec or FastText model."""
    if not path.is_file():
        raise LexstoreError(f"There is no file {path}. Check the path.")
    _require_gensim(
        f"Reading {path} in gensim's own format",
        "Where gensim is installed, write the vectors out with its save_word2vec_format, and name "
        "that file without `format='gensim'`.",
    )
    from gensim.models import KeyedVectors

    try:
        # An absolute path keeps gensim from taking the name for a URL.
        mmap = None if path.suffix in (".gz", ".bz2") else "r"
        loaded = KeyedVectors.load(str(path.resolve()), mmap=mmap)
        model = getattr(loaded, "wv", loaded)
        keys, vectors, dimensions = model.index_to_key, model.vectors, model.vector_size
    except Exception as error:  # A damaged pickle can raise anything.
        raise LexstoreError(
            f"{path} is not a model that gensim can load ({error}). Keep its .npy files beside "
            "it, and leave out `format='gensim'` for word2vec, GloVe and fastText files."
        ) from error
    words = (str(key).encode(errors="surrogatepass") for key in keys)
    numbers = (np.asarray(vector, np.float32).tobytes() for vector in vectors)
    return VectorFile(str(path), dimensions, len(keys), zip(words, numbers, strict=False))


def _require_gensim(task: str, remedy: str) -> None:
    if find_spec("gensim") is None:
        raise LexstoreError(
            f"{task} needs gensim, which is not installed: gensim 4.4 cannot be on Python 3.14 "
            f"or later. {remedy}"
        )
