"""A store with results of every kind, and the programs that read what lexstore writes."""

import os
import shutil
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
from results import fill

from lexstore import Store

PASSWORD = "s3cret/p@ss word"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


@pytest.fixture(scope="session")
def filled_path(tmp_path_factory, mini_path):
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("filled"))) as store:
        fill(store)
    return store.path


@pytest.fixture
def filled(tmp_path, filled_path):
    """The miniature store with the runs and accepted senses of results.py."""
    with Store(shutil.copy(filled_path, tmp_path / "filled.duckdb")) as store:
        yield store


@pytest.fixture
def show(browser, tmp_path):
    """Open a report. The test fails if the page fetches anything or has an error."""
    path, page, events = tmp_path / "report.html", browser.new_page(), []
    for kind in ("pageerror", "console", "dialog"):
        page.on(kind, lambda event: events.append(event))
    page.on("request", lambda request: request.url == path.as_uri() or events.append(request))

    def open_report(store, *runs):
        store.report(path, runs=runs)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert events == []


@pytest.fixture
def load_in_wn(tmp_path):
    """Validate a WN-LMF file with `wn`, add it, and return its wordnet and what was flagged."""
    wn = pytest.importorskip("wn")
    from wn import lmf, validate

    def load(path):
        (lexicon,) = lmf.load(path, progress_handler=None)["lexicons"]
        checks = validate.validate(lexicon, progress_handler=None)
        wn.add(path, progress_handler=None)
        flagged = {code: check["items"] for code, check in checks.items() if check["items"]}
        return wn.Wordnet(f"{lexicon['id']}:{lexicon['version']}"), flagged

    wn.config.data_directory = tmp_path / "wn"
    return load


@dataclass(frozen=True)
class Postgres:
    programs: Path
    port: int
    database: str = "postgres"
    password: str = PASSWORD

    def url_for(self, user):
        secret = quote(self.password, safe="")
        return f"postgresql://{user}:{secret}@127.0.0.1:{self.port}/{self.database}"

    @property
    def url(self):
        return self.url_for("keeper")

    def psql(self, query, user="keeper"):
        """The lines that psql prints, with | between values."""
        command = [self.programs / "psql", "-XAtq", "-c", query, self.url_for(user)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()


@pytest.fixture(scope="session")
def postgres_server():
    pytest.importorskip("psycopg")
    installed = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not installed[0]:
        pytest.skip("PostgreSQL is not installed")
    programs = Path(installed[0]).resolve().parent
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # PostgreSQL will not run as root, and no other user may enter pytest's own folders.
    user = "nobody" if IS_ROOT else None
    with tempfile.TemporaryDirectory(prefix="lexstore-postgres-") as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)

        def control(program, *arguments):
            # Popen's own user= forks, which fails once the tests have mapped a language model.
            as_user = ["runuser", "-u", user, "--"] if user else []
            command = [*as_user, programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        control(
            "initdb", "-NUkeeper", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "--locale=C"
        )
        settings = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        control("pg_ctl", "-l", "log", "-o", settings, "start")
        try:
            yield Postgres(programs, port)
        finally:
            control("pg_ctl", "-m", "immediate", "stop")


_database_numbers = count()


@pytest.fixture
def postgres(postgres_server):
    """An empty database on a real server."""
    database = f"test_{next(_database_numbers)}"
    postgres_server.psql(f"create database {database}")
    return Postgres(postgres_server.programs, postgres_server.port, database)
