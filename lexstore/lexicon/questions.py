"""Single questions, asked so that a loop of them is fast.

Planning takes several times as long as answering, so each connection plans a statement once. DuckDB
plans again whenever a parameter is compared with a table's column, so the queries take theirs
through a CTE, and join that.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any
from zlib import crc32

import duckdb

from lexstore.db.connect import literal
from lexstore.db.database import Database

# About what it takes to answer a question for the whole wordnet.
SECONDS_BEFORE_FETCHING_ALL = 0.7
MOST_ANSWERS_KEPT = 500_000
ALL_SYNSETS = "select id from synsets"

Row = list[Any]


def ask(db: Database, query: str, *texts: str) -> list[tuple[Any, ...]]:
    """The rows of `query`, whose $1, $2… are the texts."""
    connection = db.read()
    name = f"question_{crc32(query.encode())}"
    # Bound from Python, a parameter would make DuckDB import pandas wherever that is installed.
    statement = f"execute {name}({', '.join(map(literal, texts))})"
    try:
        return connection.execute(statement).fetchall()
    except duckdb.BinderException:
        connection.execute(f"prepare {name} as {query}")
        return connection.execute(statement).fetchall()


@dataclass
class _Answers:
    """Each word's rows as JSON, which takes a third of the memory of Python's objects."""

    by_word: dict[str, str] = field(default_factory=dict)
    seconds_spent: float = 0
    has_usual_words: bool = False


@dataclass(frozen=True, eq=False)
class Question:
    """A query on the table `asked`, whose one column, `word`, holds words or ids.

    Each of its rows starts with the `word` that it answers and a text to sort it by. Answers are
    kept until the store changes. Once a loop has spent long enough on them, the same query is run
    for all of `usual_words`, and the rest of the loop hardly needs the store.
    """

    query: str
    usual_words: str = ALL_SYNSETS

    def about(self, db: Database, word: str) -> list[Row]:
        answers = db.cached(self, _Answers)
        if (kept := answers.by_word.get(word)) is not None:
            return _in_order(json.loads(kept))
        if answers.seconds_spent > SECONDS_BEFORE_FETCHING_ALL and not answers.has_usual_words:
            answers.by_word |= self._about_usual_words(db)
            answers.has_usual_words = True
            return self.about(db, word)
        start = time.perf_counter()
        found = ask(db, self._on("select $1::text"), word)
        answers.seconds_spent += time.perf_counter() - start
        rows = [row for _, *row in found]
        if len(answers.by_word) < MOST_ANSWERS_KEPT:
            answers.by_word[word] = json.dumps(rows)
        return _in_order(rows)

    def about_each(self, db: Database, ids: Sequence[str]) -> dict[str, list[Row]]:
        """The answers for several synsets, from one query."""
        found = ask(db, self._on("select unnest(string_split($1, ' '))"), " ".join(ids))
        return {id: _in_order([row for word, *row in found if word == id]) for id in ids}

    def _about_usual_words(self, db: Database) -> dict[str, str]:
        query = f"""
            select word, '[' || string_agg(json_array(*columns(* exclude word)), ',') || ']'
            from ({self._on(self.usual_words)})
            group by word
        """
        # A connection of its own gives back the memory that the query needs.
        with db.connect() as connection:
            words = (word for (word,) in connection.execute(self.usual_words).fetchall())
            return dict.fromkeys(words, "[]") | dict(connection.execute(query).fetchall())

    def _on(self, words: str) -> str:
        return f"with asked (word) as ({words}) from ({self.query})"


def _in_order(rows: list[Row]) -> list[Row]:
    return [row[1:] for row in sorted(rows, key=itemgetter(0))]
