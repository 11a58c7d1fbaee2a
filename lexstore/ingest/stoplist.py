"""Reading a stoplist: plain words, or the Ngram Statistics Package's regular expressions."""

import re
from collections.abc import Iterable
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.ingest.files import explaining_read_errors
from lexstore.tabular.arguments import parse_path
from lexstore.tabular.decoding import decode


def read_stoplist(connection: DuckDBPyConnection, source: PathLike) -> list[str]:
    if source in ("default", "none"):
        default = connection.execute("select word from stopwords where ?", [source == "default"])
        return [word for (word,) in default.fetchall()]
    path = parse_path(source)
    with explaining_read_errors(path):
        text = decode(str(path), path.read_bytes())
    words, patterns = [], []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("/"):
            patterns.append(_pattern(path, number, line))
        elif not line.startswith(("#", "@stop.mode")):
            words.append(line)
    return as_tokens(connection, words + _matching_words(connection, patterns))


def as_tokens(connection: DuckDBPyConnection, words: Iterable[str]) -> list[str]:
    """Tokenize the words, so that "Don't" makes stop words of both of its halves."""
    query = "select distinct unnest(tokenize(?)) order by 1"
    return [token for (token,) in connection.execute(query, [" ".join(words)]).fetchall()]


def _pattern(path: Path, number: int, line: str) -> re.Pattern[str]:
    body, slash, _ = line[1:].rpartition("/")
    try:
        if not slash:
            raise re.error("it lacks its closing slash")
        return re.compile(body, re.IGNORECASE)
    except re.error as error:
        raise LexstoreError(
            f"{path}, line {number}: {line} is not a regular expression ({error.msg}). "
            r"Write it as in /\b[tT]he\b/, or give the plain word."
        ) from error


def _matching_words(connection: DuckDBPyConnection, patterns: list[re.Pattern[str]]) -> list[str]:
    """The matching words, out of the glosses' words and those that the patterns spell literally."""
    if not patterns:
        return []
    in_glosses = connection.execute("select distinct token from gloss_tokens").fetchall()
    spelled = [re.sub(r"\\b|\[(.)[^]]*\]|[$^]", r"\1", pattern.pattern) for pattern in patterns]
    candidates = {token for (token,) in in_glosses} | set(filter(str.isalnum, spelled))
    return [word for pattern in patterns for word in filter(pattern.search, candidates)]
