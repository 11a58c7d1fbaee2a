"""Changing a store: one writer at a time, and all of a change or none of it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lexstore.db import catalog, changes, draft, journal, migrate
from lexstore.db.connect import StoreHeldError, connect
from lexstore.errors import LexstoreError
from lexstore.files import copy_permissions
from lexstore.progress import note, warn

SECONDS_BEFORE_A_NOTE = 2


@contextmanager
def writer_lock(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold the store's writer lock, and first clean up after any writer that was killed."""
    from filelock import FileLock, Timeout

    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise LexstoreError(
            f"{path} is read-only, and this needs to write to it. Make it writable, or use a copy."
        )
    # The lock file holds no data. It is writable by all in case the store is later shared.
    lock = FileLock(draft.beside(path, "lock"), mode=0o666)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_if_unwritable(Path(lock.lock_file))
        try:
            lock.acquire(timeout=SECONDS_BEFORE_A_NOTE if wait else 0)
        except Timeout:
            if not wait:
                raise
            note(f"Waiting for another lexstore to finish writing to {path}.")
            lock.acquire()
        draft.recover(path)
    except OSError as error:
        lock.release()
        raise _write_failure(path, error) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def transaction(
    path: Path, *, on_copy: bool = False, release_readers: Callable[[], None] | None = None
) -> Iterator[DuckDBPyConnection]:
    """Yield a connection to the store, upgraded or new. The caller holds the writer lock.

    See `Database.write` for `on_copy`, and `draft.draft_of` for `release_readers`.
    """
    is_new, version = not path.exists(), changes.file_version(path)
    saved_version = None if draft.has_log(path) else version
    try:
        with _writable(path, on_copy, release_readers) as connection:
            connection.begin()
            try:
                if is_new:
                    version = changes.file_version(draft.beside(path, "draft"))
                    catalog.install(connection)
                else:
                    _bring_up_to_date(connection, path, saved_version)
                steps = journal.take_in(connection, path)
                yield connection
                changes.record_write(connection, version + 1)
                connection.commit()
            except BaseException:
                # Roll back explicitly: after a mere close, an interrupted commit would keep the
                # file locked. Interrupt first, as a rollback waits for any query that Ctrl-C left
                # running.
                connection.interrupt()
                with suppress(duckdb.Error):
                    connection.rollback()
                raise
        journal.remove(path, steps)
    except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
        raise _write_failure(path, error) from error
    except duckdb.ConstraintException as error:
        if "foreign key" not in str(error):
            raise
        raise LexstoreError(
            f"{path} is as it was: a table of yours has a foreign key to rows that this would "
            "replace or remove. Make that table again without the key. The query "
            '"from duckdb_constraints() where referenced_table is not null" lists them.'
        ) from error


def _bring_up_to_date(connection: DuckDBPyConnection, path: Path, version: int | None) -> None:
    migrated = migrate.upgrade(connection, migrate.revision_of(connection, path))
    if migrated or changes.was_edited_elsewhere(connection, version):
        changes.wordnet_changed(connection)
    elif catalog.install(connection):
        changes.wordnet_changed(connection, only=())


@contextmanager
def _writable(
    path: Path, on_copy: bool, release_readers: Callable[[], None] | None
) -> Iterator[DuckDBPyConnection]:
    """Connect to the store for writing or, if it is new or has readers, to a draft of it."""
    in_place = None
    if path.exists() and not on_copy:
        with suppress(StoreHeldError):
            in_place = connect(path, read_only=False)
    if in_place is None:
        with (
            draft.draft_of(path, release_readers) as copy,
            connect(copy, read_only=False) as connection,
        ):
            yield connection
            # Closing would checkpoint too, but would not report a failure to do so.
            connection.execute("checkpoint store")
        return
    log = draft.beside(path, "wal")
    with in_place:
        # Turn off automatic checkpoints. If one failed during the commit, the commit would raise an
        # error although the change was already saved.
        in_place.execute("set checkpoint_threshold = '1TB'")
        if not log.exists():
            log.touch()
            copy_permissions(path, log)
        try:
            yield in_place
        finally:
            if not draft.has_log(path):
                # Windows refuses while DuckDB has the log open. A later command removes it.
                with suppress(OSError):
                    log.unlink()
        try:
            in_place.execute("checkpoint store")
        except (duckdb.IOException, duckdb.FatalException):
            warn(
                f"The disk is too full to finish writing {path}. The change is saved, but in "
                f"{log.name}: keep the two files together. Once there is room, the next use of "
                "the store makes them one again."
            )


def _remove_if_unwritable(lock: Path) -> None:
    """Delete a lock file that this user cannot write, after waiting for its holder to finish."""
    if lock.exists() and not os.access(lock, os.W_OK):
        import fcntl

        with lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if not os.access(lock, os.W_OK):
                lock.unlink(missing_ok=True)


def _write_failure(path: Path, error: Exception) -> LexstoreError:
    remedy = "Check the free space and permissions there"
    if isinstance(error, PermissionError):
        remedy = "Close any other program that has it open, or check the permissions there"
    return LexstoreError(
        f"{path} could not be written, and is as it was: {error}. {remedy}, and try again."
    )
