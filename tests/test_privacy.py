"""Nothing leaves the machine, or is queued to, but a model's download.

The judge's requests are tested with the judge.
"""

import hashlib
import re
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from lexstore.embeddings import encoder
from lexstore.hub import cached_file

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[1] / "examples"
WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net"]
EVERYDAY_WORK = """
    store.lookup("dog")
    store.similarity("dog.n.01", "cat.n.01", "path")
    store.place_batch(examples / "glossary.csv")
    store.discriminate("dog", "cat", "fur")
    store.contrast("dog", "cat")
    store.ingest_embeddings(examples / "vectors.txt", "own")
    store.export("exported")
    store.report("report.html")
    with Store("tree.duckdb") as tree:
        tree.ingest_taxonomy(examples / "habitats.ttl")
        tree.export("tree")
"""


@pytest.fixture(scope="module")
def encoder_folder():
    encoder.load_encoder()
    tokenizer = cached_file(encoder.REPOSITORY, encoder.REVISION, encoder.TOKENIZER_FILE)
    if not tokenizer.exists():
        pytest.skip("the encoder is not in the hub's cache")
    return tokenizer.parent


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def run_offline(tmp_path, home, mini_path, encoder_folder):
    """Run Python on `store` with no network and an empty home. Gives the addresses that it tried.

    The environment is empty too, as onnxruntime keeps quiet where a variable says that this is CI.
    """
    if not (shutil.which("strace") and shutil.which("unshare")):
        pytest.skip("needs strace and unshare")
    if subprocess.run([*WITHOUT_NETWORK, "true"]).returncode:
        pytest.skip("may not make a network namespace")
    shutil.copy(mini_path, tmp_path / "store.duckdb")
    trace = tmp_path / "trace.txt"
    tracing = [shutil.which("strace"), "-f", "--seccomp-bpf", "-o", trace]
    tracing += ["-e", "trace=connect,sendto,sendmsg,sendmmsg"]

    def run(work, first=""):
        program = [
            first,
            "from pathlib import Path",
            "from lexstore import LexstoreError, Store",
            f"examples = Path({str(EXAMPLES)!r})",
            "with Store('store.duckdb') as store:",
            work,
        ]
        done = subprocess.run(
            [*WITHOUT_NETWORK, *tracing, sys.executable, "-c", "\n".join(program)],
            env={"HOME": home, "LEXSTORE_ENCODER": encoder_folder},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return re.findall(r"sa_family=AF_INET.*", trace.read_text())

    return run


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def queued_events(home):
    """How many events onnxruntime has queued for upload."""
    count = 0
    for queue in home.rglob("onnxruntime.db"):
        with closing(sqlite3.connect(queue)) as connection:
            count += connection.execute("select count(*) from events").fetchone()[0]
    return count


def test_an_attempt_to_connect_would_be_seen(run_offline):
    (attempt,) = run_offline("    import socket; socket.socket().connect_ex(('127.0.0.1', 9))")
    assert "127.0.0.1" in attempt


def test_everyday_work_tries_no_address_and_queues_nothing(run_offline, home):
    assert run_offline(EVERYDAY_WORK) == []
    assert [path for path in files_in(home) if "matplotlib" not in path.parts] == []


def test_nothing_is_added_to_the_telemetry_of_a_program_that_imported_onnxruntime_first(
    run_offline, home
):
    run_offline("    pass", first="import onnxruntime")
    of_the_import = queued_events(home)
    shutil.rmtree(home)
    home.mkdir()
    # onnxruntime reports on about one session in a hundred.
    work = """
    from lexstore.inference import session_of, shipped
    for _ in range(1500):
        session_of.cache_clear()
        session_of(shipped("sub.onnx"))
    """
    run_offline(work, first="import onnxruntime")
    assert queued_events(home) == of_the_import


def test_sql_fetches_no_extension_unasked(run_offline, home):
    work = """
    import pytest
    with pytest.raises(LexstoreError, match="INSTALL fts"):
        store.sql("select stem('dogs', 'english')")
    """
    assert run_offline(work) == []
    assert files_in(home) == []


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        path = self.server.folder / self.path.partition(f"/{encoder.REVISION}/")[2]
        content = path.read_bytes() if path.is_file() else b""
        self.send_response(200 if content else 404)
        self.send_header("X-Repo-Commit", encoder.REVISION)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


def test_a_download_asks_for_the_files_alone_and_names_no_user(home, encoder_folder):
    program = """
import huggingface_hub.constants
from lexstore.embeddings.encoder import encode
encode(["dog"])
"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.folder, hub.requests = encoder_folder, []
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        endpoint = f"http://127.0.0.1:{hub.server_port}"
        env = {"HOME": home, "HF_ENDPOINT": endpoint, "HF_TOKEN": "hf_made_up"}
        done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True)
        hub.shutdown()
    assert done.returncode == 0, done.stderr
    folder = f"/{encoder.REPOSITORY}/resolve/{encoder.REVISION}"
    assert {path for path, _ in hub.requests} == {f"{folder}/{name}" for name in encoder.CHECKSUMS}
    for _, headers in hub.requests:
        assert "Authorization" not in headers
        products = re.findall(r"(\w+)/", headers["User-Agent"])
        assert products == ["unknown", "hf_hub", "python"]
