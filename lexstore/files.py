"""Replacing a file atomically, while keeping its owner, group and permissions."""

import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexstore.errors import LexstoreError

ACL = "system.posix_acl_access"
DRAFT_PREFIX, DRAFT_SUFFIX = ".lexstore-", ".part"


@contextmanager
def replacing_file(target: Path) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces `target` unless the block raises."""
    from filelock import FileLock

    _clear_abandoned_drafts(target.parent)
    with (
        tempfile.TemporaryDirectory(DRAFT_SUFFIX, DRAFT_PREFIX, target.parent) as folder,
        FileLock(Path(folder, "lock")),
    ):
        Path(folder, "started").touch()
        draft = Path(folder, "draft")
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            keep_access(target, draft)
        draft.replace(target)


def keep_access(original: Path, replacement: Path) -> None:
    """Copy the permissions, and raise if the original's owner or group would lose access."""
    copy_permissions(original, replacement)
    old, new = original.stat(), replacement.stat()
    owner, group, others = (old.st_mode >> shift & 0o6 for shift in (6, 3, 0))
    is_plain = _acl(original) is None
    group_keeps_access = old.st_gid == new.st_gid or (is_plain and group == others)
    owner_keeps_access = old.st_uid in (new.st_uid, 0) or (
        is_plain and owner == group and (group == others or _is_member(old.st_uid, new.st_gid))
    )
    if not (group_keeps_access and owner_keeps_access):
        raise LexstoreError(
            f"{original} is as it was: a new file in its place could not keep its owner and group, "
            "who might lose access. Have its owner do this, or write elsewhere. A store can also "
            "be written once no other program has it open."
        )


def copy_permissions(source: Path, target: Path) -> None:
    """Copy the mode and the ACL and, as far as this user may, the owner and the group."""
    status = source.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
    if acl := _acl(source):
        os.setxattr(target, ACL, acl)
    elif _acl(target):
        os.removexattr(target, ACL)
    mode = stat.S_IMODE(status.st_mode)
    # Whoever may read a folder must also be able to enter it.
    target.chmod(mode | (mode & 0o444) >> 2 if target.is_dir() else mode)


def _acl(path: Path) -> bytes | None:
    try:
        return os.getxattr(path, ACL) if hasattr(os, "getxattr") else None
    except OSError as error:
        if error.errno in (errno.ENODATA, errno.ENOTSUP):
            return None
        raise


def _is_member(user: int, group: int) -> bool:
    import pwd

    try:
        account = pwd.getpwuid(user)
    except KeyError:
        return False
    return group in os.getgrouplist(account.pw_name, account.pw_gid)


def _clear_abandoned_drafts(folder: Path) -> None:
    """Delete the draft folders that killed processes left behind.

    A writer creates `started` only once it holds the lock. So if `started` exists and the lock is
    free, the writer has died.
    """
    from filelock import FileLock

    for started in folder.glob(f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}/started"):
        with suppress(OSError), FileLock(started.with_name("lock"), timeout=0):
            shutil.rmtree(started.parent)
