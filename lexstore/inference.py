"""Running models: the encoder, and the learned systems that ship with the package."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

FATAL_MESSAGES_ONLY = 4
Result = TypeVar("Result")


def shipped(name: str) -> Path:
    """A file that scripts/train makes, and that is installed with the package."""
    return Path(__file__).with_name("shipped") / name


def checksum(content: bytes | str) -> str:
    """A short name for a model, or for an item that one was trained on."""
    data = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:12]


@lru_cache(maxsize=8)
def session_of(model: bytes | Path) -> Any:
    """An onnxruntime session, which threads may share.

    It uses one thread. More would split a sum differently for few rows than for many, and an
    item's answer must not depend on its batch.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = FATAL_MESSAGES_ONLY
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def in_blocks(work: Callable[[slice], Result], rows: int, size: int) -> list[Result]:
    """What `work` makes of each block of rows, in order, with the blocks shared among the cores.

    No rows still make one block.
    """
    if rows <= size:
        return [work(slice(0, rows))]
    with ThreadPoolExecutor(_threads()) as pool:
        return list(pool.map(work, (slice(start, start + size) for start in range(0, rows, size))))


def _threads() -> int:
    # Dask sets this variable for its workers, which already share the cores between them.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdigit() and int(limit) > 0 else os.cpu_count() or 1
