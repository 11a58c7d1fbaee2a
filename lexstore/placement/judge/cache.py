"""The judges' earlier choices, so that a command pays for none twice."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from lexstore.errors import LexstoreError
from lexstore.placement.judge.prompt import Question, request_for

# Requiring the semicolon skips any line that was only partly written.
ENTRY = re.compile(r"([0-9a-f]{64})=(\d+);")


def cache_key(base_url: str, model: str, question: Question) -> str:
    request = json.dumps([f"{base_url}/chat/completions", request_for(question, model)])
    return hashlib.sha256(request.encode()).hexdigest()


def read_choices() -> dict[str, int]:
    """Also checks that the file can be written, before any reply has been paid for."""
    with _cache_file() as path, path.open("a+", encoding="latin-1") as file:
        file.seek(0)
        return {key: int(choice) for key, choice in ENTRY.findall(file.read())}


def add_choice(key: str, choice: int) -> None:
    with _cache_file() as path, path.open("a", encoding="latin-1") as file:
        file.write(f"{key}={choice};\n")


@contextmanager
def _cache_file() -> Iterator[Path]:
    path = user_cache_path("lexstore", appauthor=False) / "judge.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield path
    except OSError as error:
        raise LexstoreError(f"Make {path} writable, for the replies ({error}).") from error
