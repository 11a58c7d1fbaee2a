"""Running ONNX models: the encoder, and every learned system."""

from functools import lru_cache
from pathlib import Path
from typing import Any

FATAL_MESSAGES_ONLY = 4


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
