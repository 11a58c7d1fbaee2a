"""A journal of the review app's steps, kept in a folder beside the store until its next write.

A write may have to copy the whole store, which is too slow to do for every keystroke. Each step is
a small file of its own, so adding one needs no lock. Importing a step twice does no harm. A
damaged file is named in a warning and left where it is, and the other steps are imported.
"""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from lexstore.db.draft import beside
from lexstore.files import copy_permissions
from lexstore.progress import warn


def exists(path: Path) -> bool:
    """Whether a write would have steps to take in, or half-written ones to clear away."""
    folder = _folder(path)
    return folder.exists() and (bool(_waiting_steps(folder)) or any(folder.glob("*.part")))


def add(path: Path, name: str, step: Mapping[str, Any]) -> None:
    """Write a step to the journal. Names must sort in the order in which the steps were made.

    A step has the keys `run_id`, `run_created_at`, `decided_at` and `decisions`. Its decisions
    replace any rows of `review_steps` with the same `decided_at`.
    """
    draft = _folder(path) / f"{name}.part"
    while path.exists():
        # Retry, because a writer that clears the journal may delete the draft or the folder.
        with suppress(FileNotFoundError):
            with suppress(FileExistsError):
                draft.parent.mkdir()
                copy_permissions(path, draft.parent)
            with draft.open("w") as file:
                copy_permissions(path, draft)
                json.dump(step, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(draft.with_suffix(".json"))
            return
    raise FileNotFoundError(f"{path} is gone")


def take_in(connection: DuckDBPyConnection, path: Path) -> list[Path]:
    """Insert the waiting steps, and return their files, to be removed after the commit."""
    waiting = _waiting_steps(_folder(path))
    steps = {step["decided_at"]: step for step in waiting.values()}
    if not steps:
        return []
    import pyarrow as pa

    from lexstore.db.queries import insert

    # The id of a removed run may have been reused, so a step must match the creation time too.
    runs = connection.execute("select run_id, created_at::text from runs").fetchall()
    rows = [
        decision | {"run_id": step["run_id"], "decided_at": decided_at}
        for decided_at, step in steps.items()
        if (step["run_id"], step["run_created_at"]) in runs
        for decision in step["decisions"]
    ]
    connection.execute(
        "delete from review_steps where decided_at in (select unnest(?::timestamp[]))", [[*steps]]
    )
    if rows:
        insert(connection, "review_steps", pa.Table.from_pylist(rows))
    return list(waiting)


def remove(path: Path, files: Sequence[Path]) -> None:
    """Delete the given step files, any half-written ones, and the folder if it is then empty."""
    with suppress(OSError):
        for file in (*files, *_folder(path).glob("*.part")):
            file.unlink(missing_ok=True)
        _folder(path).rmdir()


def _waiting_steps(folder: Path) -> dict[Path, dict[str, Any]]:
    """Each sound step by its file, oldest first."""
    steps = {}
    # Hidden files are not ours: macOS keeps the attributes of 1.json in ._1.json.
    for file in sorted(folder.glob("[!.]*.json")):
        from lexstore.db.journal_step import parse_step

        try:
            steps[file] = parse_step(file.read_bytes())
        except FileNotFoundError:
            continue  # Another lexstore has just taken it in.
        except (OSError, ValueError) as error:
            _warn_once(file, str(error))
    return steps


@cache
def _warn_once(file: Path, reason: str) -> None:
    warn(
        f"{file} should hold a decision of the review app, but is damaged or cannot be read "
        f"({reason}). It is kept, and not used. Check your last decisions, and then delete it."
    )


def _folder(path: Path) -> Path:
    return beside(path, "decisions")
