"""Getting the judge's choices: from the cache, or else from its server, a few at a time."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import BinaryIO

from platformdirs import user_cache_path

from lexstore.errors import LexstoreError
from lexstore.placement.judge.endpoint import Endpoint, Question
from lexstore.progress import note, progress, warn

REQUESTS_AT_ONCE = 4


def choices_for(endpoint: Endpoint, questions: list[Question]) -> list[int]:
    """For each question, the number of the chosen candidate, or 0 for none."""
    keys = [endpoint.digest(question) for question in questions]
    path = user_cache_path("lexstore", appauthor=False) / "judge.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab", buffering=0) as cache:
            # A line that was cut short lacks its semicolon.
            known = dict(re.findall(r"([0-9a-f]{64})=(\d+);", path.read_text("latin-1")))
            if cached := sum(key in known for key in keys):
                note(f"Rows that the judge has answered before: {cached:,}.")
            new = {key: each for key, each in zip(keys, questions, strict=True) if key not in known}
            if new:
                known |= _ask_all(endpoint, new, cache)
    except OSError as error:
        raise LexstoreError(f"Make {path} writable, for the judge's replies ({error}).") from error
    return [int(known[key]) for key in keys]


def _ask_all(endpoint: Endpoint, questions: dict[str, Question], cache: BinaryIO) -> dict[str, int]:
    """After a failure nothing more is sent, but the replies on their way are still cached."""
    rows = "1 row" if len(questions) == 1 else f"{len(questions):,} rows"
    warn(f"Sending {rows} to {endpoint.host}, for {endpoint.model} to judge.")
    choices, stopped = {}, Event()

    def ask(key: str) -> None:
        try:
            if not stopped.is_set():
                choices[key] = endpoint.choose(questions[key])
                cache.write(f"{key}={choices[key]};\n".encode())
        except LexstoreError:
            stopped.set()
            raise

    with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool, progress("judge", len(questions)) as advance:
        try:
            for _ in pool.map(ask, questions):
                advance(1)
        except KeyboardInterrupt:
            note("Stopping once the requests already sent are answered.")
            raise
    return choices
