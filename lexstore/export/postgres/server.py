"""Connecting to PostgreSQL without ever repeating the password."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from lexstore.errors import LexstoreError

# A raw @ or / in a password would turn part of it into a host or database, which errors name.
# The driver after a + is SQLAlchemy's way of writing a URL.
URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?P<rest>(?:[^@/]*@)?[^@]*)", re.IGNORECASE)
DEFAULTS = {"connect_timeout": 15, "application_name": "lexstore"}


@contextmanager
def transaction(url: str) -> Iterator[psycopg.Connection]:
    """Yield a connection whose changes are committed together if the block ends well."""
    settings: dict[str, Any] = {**DEFAULTS, **_parse(url), "client_encoding": "UTF8"}
    try:
        connection = psycopg.connect(**settings)
    except psycopg.Error as error:
        raise LexstoreError(
            f"Cannot connect to PostgreSQL: {_reason(error)}. Check the URL, and that the server "
            "is running."
        ) from None
    try:
        with connection:
            yield connection
    except psycopg.Error as error:
        raise LexstoreError(
            f"Nothing was published, and the database is as it was. PostgreSQL said: "
            f"{_reason(error)}.{_remedy(error)}"
        ) from None


def _parse(url: str) -> dict[str, Any]:
    try:
        if found := URL.fullmatch(url.strip()):
            return conninfo_to_dict(f"postgresql://{found['rest']}")
    except (psycopg.Error, UnicodeError):
        pass  # The library's message quotes the URL.
    raise LexstoreError(
        "That is not a PostgreSQL URL. Write postgresql://USER@HOST:PORT/DATABASE and set "
        "PGPASSWORD. In a password inside the URL, write @ as %40, / as %2F and % as %25."
    )


def _reason(error: psycopg.Error) -> str:
    parts = [error.diag.message_primary or str(error).partition("\n")[0], error.diag.message_detail]
    return ". ".join(" ".join(part.split()).rstrip(".") for part in parts if part)


def _remedy(error: psycopg.Error) -> str:
    if isinstance(error, psycopg.errors.InsufficientPrivilege):
        return (
            " Publish as the schema's owner, or give `schema=NAME` of one that you may create in."
        )
    return ""
