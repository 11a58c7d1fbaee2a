"""Running the review app on a port of this machine."""

import atexit
import secrets
import socket
import threading
import time
from collections.abc import Callable
from typing import Any, Self

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.progress import warn
from lexstore.web.routes import make_app
from lexstore.web.session import Session
from lexstore.web.steps import save_waiting_steps

SECONDS_BETWEEN_REFRESHES = 1
SECONDS_BETWEEN_SAVES = 10
# A save copies the store, so a large one is saved less often.
SHARE_OF_TIME_SAVING = 0.05
REQUEST_THREADS = 8


class _RequestThreads(ThreadedTaskDispatcher):
    """Waitress's threads, with a way to wait until they have really ended.

    Waitress's `shutdown` may return while a thread still runs a query, or frees its connection.
    If Python exits while such a thread is inside DuckDB, the process aborts.
    """

    def __init__(self) -> None:
        super().__init__()
        self._started: list[threading.Thread] = []
        self.set_thread_count(REQUEST_THREADS)

    def start_new_thread(self, target: Callable[[int], object], thread_no: int) -> None:
        thread = threading.Thread(target=target, args=[thread_no], daemon=True)
        self._started.append(thread)
        thread.start()

    def stop(self) -> None:
        self.set_thread_count(0)
        for thread in self._started:
            thread.join()


class ReviewServer:
    """The review app's server. It listens at `url`, in background threads, until it is closed."""

    def __init__(self, db: Database, run_id: int | None, port: int) -> None:
        self._session = Session(db, run_id)
        token = secrets.token_urlsafe()
        app = make_app(self._session, token)
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise LexstoreError(
                f"Port {port} cannot be used ({error}). Name another, or let `port=0` find one."
            ) from error
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        self._channels: dict[int, Any] = {}
        self._request_threads = _RequestThreads()
        self._server: Any = create_server(
            app, self._channels, sockets=[listener], _dispatcher=self._request_threads
        )
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._serve, self._upkeep)
        ]
        for thread in self._threads:
            thread.start()
        atexit.register(self.close)

    def wait(self) -> None:
        """Return when another thread closes the server."""
        while not self._closed.wait(1):
            pass

    def close(self) -> None:
        """Stop serving, and move the last decisions into the store."""
        if self._closed.is_set():
            return
        self._closed.set()
        atexit.unregister(self.close)
        self._server.trigger.pull_trigger()  # Wakes `_serve`.
        for thread in self._threads:
            thread.join()
        # A request's thread may be waiting for a browser to take its answer.
        for channel in list(self._channels.values()):
            if isinstance(channel, HTTPChannel):
                channel.handle_close()
        self._request_threads.stop()
        wasyncore.close_all(self._channels)
        save_waiting_steps(self._session.db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _serve(self) -> None:
        """Waitress's own loop ends only when its sockets are closed, which is unsafe as it runs."""
        while not self._closed.is_set():
            wasyncore.loop(map=self._channels, count=1)

    def _upkeep(self) -> None:
        """Periodically reload what other commands changed, and save the journal to the store."""
        next_save = time.monotonic() + SECONDS_BETWEEN_SAVES
        last_fault = None
        while not self._closed.wait(SECONDS_BETWEEN_REFRESHES):
            try:
                if (start := time.monotonic()) > next_save:
                    save_waiting_steps(self._session.db)
                    pause = (time.monotonic() - start) / SHARE_OF_TIME_SAVING
                    next_save = start + max(pause, SECONDS_BETWEEN_SAVES)
                self._session.refresh()
            except LexstoreError as error:
                next_save = start + SECONDS_BETWEEN_SAVES
                if str(error) != last_fault:
                    warn(last_fault := str(error))
