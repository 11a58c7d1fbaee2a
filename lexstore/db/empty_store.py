"""The empty store that ships with the package, and that every new store starts as.

Running the migrations and installing sql/ takes over a second, which is longer than ingesting most
taxonomies. scripts/make_empty_store.py does that once, and a test checks that it is current.
"""

import lzma
from pathlib import Path

from lexstore.db import catalog, migrate
from lexstore.db.connect import connect
from lexstore.package_files import PACKAGE

PACKED = PACKAGE / "shipped" / "empty-store.xz"


def unpack(path: Path) -> None:
    path.write_bytes(lzma.decompress(PACKED.read_bytes()))


def build(path: Path) -> None:
    """Make an empty store from the migrations and sql/ as they are now."""
    with connect(path, read_only=False) as connection:
        connection.begin()
        migrate.upgrade(connection, None)
        catalog.install(connection)
        connection.commit()
        connection.execute("checkpoint store")
