"""A write shuts nobody out of a store or an output file, and lets nobody new in."""

import os
import shutil
import struct
import tempfile
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

from lexstore import LexstoreError, Store
from lexstore.files import ACL, replacing_file

OWNER, COLLEAGUE, GROUP = 61001, 61002, 61000
WRITE = "create or replace table mine as select 7"
# The owner and the colleague may read and write, and nobody else: (tag, permissions, id).
ENTRIES = [(1, 6, -1), (2, 6, COLLEAGUE), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
COLLEAGUES_ACL = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in ENTRIES)

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")


@contextmanager
def acting_as(user):
    groups = os.getgroups()
    os.setgroups([GROUP])
    os.setresgid(user, user, 0)
    os.setresuid(user, user, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.setgroups(groups)


@pytest.fixture
def shared(mini):
    """A store of OWNER and GROUP, in a folder that other users can reach, unlike pytest's own."""
    # Other users may not be able to read the modules that a write imports.
    mini.sql(WRITE, write=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        with Store(shutil.copy(mini.path, folder)) as store:
            os.chown(store.path, OWNER, GROUP)
            store.path.chmod(0o660)
            yield store


def access(path):
    status = path.stat()
    return status.st_uid, status.st_gid, status.st_mode & 0o777


@needs_root
def test_users_of_a_group_write_in_turn_whoever_made_the_lock(shared):
    Path(f"{shared.path}.lock").touch(0o644)
    for user in (OWNER, COLLEAGUE, OWNER):
        with acting_as(user):
            shared.sql(WRITE, write=True)
    assert access(shared.path) == (OWNER, GROUP, 0o660)


@needs_root
def test_a_write_beside_a_reader_keeps_owner_and_group_or_is_refused(shared):
    with duckdb.connect(shared.path, read_only=True):
        with acting_as(COLLEAGUE), pytest.raises(LexstoreError, match="might lose access"):
            shared.sql(WRITE, write=True)
        with acting_as(OWNER):
            shared.sql(WRITE, write=True)
    assert access(shared.path) == (OWNER, GROUP, 0o660)


@needs_root
def test_a_colleague_may_replace_a_file_whose_owner_is_known_to_be_in_the_group(
    shared, monkeypatch
):
    monkeypatch.setattr("lexstore.files._is_member", lambda *pair: pair == (OWNER, GROUP))
    with duckdb.connect(shared.path, read_only=True), acting_as(COLLEAGUE):
        shared.sql(WRITE, write=True)
    assert access(shared.path) == (COLLEAGUE, GROUP, 0o660)


@needs_root
def test_an_output_file_keeps_its_owner_group_and_acl(shared, run):
    target = shared.path.with_name("out.csv")
    target.touch()
    os.chown(target, OWNER, GROUP)
    os.setxattr(target, ACL, COLLEAGUES_ACL)
    run(shared, "sql", "select 7 as n", "-o", target)
    with acting_as(COLLEAGUE), pytest.raises(LexstoreError), replacing_file(target):
        pass
    assert target.read_text("utf-8-sig").split() == ["n", "7"]
    assert access(target) == (OWNER, GROUP, 0o660)
    assert os.getxattr(target, ACL) == COLLEAGUES_ACL


def test_the_log_of_a_private_store_is_private(mini):
    mini.path.chmod(0o600)
    with mini._db.write():
        assert access(Path(f"{mini.path}.wal")) == access(mini.path)


def test_a_read_only_store_is_called_that(mini, run):
    mini.path.chmod(0o444)
    assert "is read-only" in run(mini, "sql", "--write", WRITE, status=1).stderr
    assert mini.lookup("dog")
