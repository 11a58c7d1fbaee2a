"""Running models: the encoder, and the learned systems that ship with the package."""

import hashlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lexstore.errors import LexstoreError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray
    from onnx import ModelProto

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

    The session uses one thread. With more, the order of floating-point sums would vary with the
    number of rows, and an item's answer must not depend on its batch.
    """
    import onnxruntime

    # If the user's program imported onnxruntime before lexstore, the switch in telemetry.py came
    # too late. This keeps lexstore's models, at least, out of what it reports.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = FATAL_MESSAGES_ONLY
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@dataclass(frozen=True)
class FeatureList:
    """The features that a model reads: each name and its description, in the order of the columns.

    ONNX takes a matrix without column names. So the names are saved in the model's metadata and
    checked when it is loaded, and a model that was fitted on other columns is refused.
    """

    model: str
    descriptions: Mapping[str, str]

    @property
    def names(self) -> list[str]:
        return list(self.descriptions)

    def matrix(
        self, columns: "Mapping[str, ArrayLike]", dtype: "DTypeLike" = "float32"
    ) -> "NDArray[Any]":
        """The declared columns side by side. Any others are ignored."""
        import numpy as np

        return np.stack([np.asarray(columns[name], dtype) for name in self.names], axis=1)

    def serialize(self, fitted: "ModelProto") -> bytes:
        """The model as an ONNX file that holds the features' names."""
        from onnx.helper import set_model_props

        set_model_props(fitted, {"features": ",".join(self.names)})
        return bytes(fitted.SerializeToString())

    def load(self, model: bytes | Path) -> Any:
        """The onnxruntime session of a model, which must have been fitted on these features."""
        session = session_of(model)
        saved = session.get_modelmeta().custom_metadata_map.get("features", "").split(",")
        if saved != self.names:
            differing = ", ".join(sorted(set(saved) ^ set(self.names))).strip(", ")
            raise LexstoreError(
                f"The model {self.model} was fitted on other features than this version of "
                f"lexstore computes (they differ in {differing or 'order'}). Train it again. If "
                f"you trained it, `Store.remove_model({self.model!r})` goes back to lexstore's own."
            )
        return session


def in_blocks(work: Callable[[slice], Result], rows: int, size: int) -> list[Result]:
    """Call `work` on each block of rows in a thread pool, and return the results in order.

    With no rows, `work` is still called once, on an empty slice.
    """
    if rows <= size:
        return [work(slice(0, rows))]
    with ThreadPoolExecutor(_threads()) as pool:
        return list(pool.map(work, (slice(start, start + size) for start in range(0, rows, size))))


def _threads() -> int:
    # Dask sets this variable for its workers, which already share the cores between them.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdigit() and int(limit) > 0 else os.cpu_count() or 1
