"""The files that scripts/train makes, and that are installed with the package."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

DIGESTS_FILE = "training_digests.txt"


def shipped(name: str) -> Path:
    return Path(__file__).with_name(name)


class TrainingDigests:
    """Knows the shipped models' training triples again, though it does not hold them."""

    def __init__(self) -> None:
        self._digests = set(shipped(DIGESTS_FILE).read_text("ascii").split())

    def __contains__(self, triple_key: object) -> bool:
        return _digest(str(triple_key)) in self._digests

    @staticmethod
    def save(triple_keys: Iterable[str]) -> None:
        lines = sorted({_digest(key) + "\n" for key in triple_keys})
        shipped(DIGESTS_FILE).write_text("".join(lines), "ascii")


def _digest(triple_key: str) -> str:
    return hashlib.sha256(triple_key.lower().encode()).hexdigest()[:10]
