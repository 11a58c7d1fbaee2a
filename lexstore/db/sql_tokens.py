"""Splitting SQL into tokens, and finding those that name a table."""

import re
from dataclasses import dataclass
from itertools import pairwise

import duckdb

# A comma after one of these words no longer separates the tables of a from clause.
CLAUSES_AFTER_FROM = frozenset(
    ["select", "where", "group", "having", "window", "qualify", "order", "limit", "union"]
)


@dataclass(frozen=True)
class Token:
    text: str
    space: str
    """The white space after it."""

    @property
    def is_word(self) -> bool:
        return self.text.isidentifier()


def tokenize(sql: str) -> list[Token]:
    """The tokens of the SQL, without its comments."""
    encoded = sql.encode()
    starts = [*duckdb.tokenize(sql), (len(encoded), None)]
    tokens = []
    for (start, kind), (end, _) in pairwise(starts):
        if kind != duckdb.token_type.comment:
            piece = encoded[start:end].decode()
            text = piece.rstrip()
            tokens.append(Token(text, space=piece.removeprefix(text)))
    return tokens


def text_at(tokens: list[Token], place: int) -> str:
    """The text of a token, or the empty text beyond either end."""
    return tokens[place].text if 0 <= place < len(tokens) else ""


def table_places(tokens: list[Token]) -> set[int]:
    """Where a from clause has the plain name of a table, view or CTE."""
    places = set()
    # For each open bracket, whether the text inside it has reached a from clause.
    in_from_clause = [False]
    for place, token in enumerate(tokens):
        starts_from = token.text == "from" and text_at(tokens, place - 1) != "distinct"
        if token.text in ("(", "[", "{"):
            in_from_clause.append(False)
        elif token.text in (")", "]", "}"):
            in_from_clause.pop()
        elif starts_from or token.text in CLAUSES_AFTER_FROM:
            in_from_clause[-1] = starts_from

        table_follows = starts_from or token.text == "join"
        table_follows |= token.text == "," and in_from_clause[-1]
        if table_follows and text_at(tokens, place + 2) not in ("(", "."):
            places.add(place + 1)
    return places


def cte_places(tokens: list[Token]) -> set[int]:
    """Where a with clause has the name of a CTE that it defines."""
    return {
        place
        for place, token in enumerate(tokens)
        if token.is_word
        and text_at(tokens, place - 1) in ("with", "recursive", ",")
        and _starts_cte_body(tokens, _after_column_list(tokens, place + 1))
    }


def _after_column_list(tokens: list[Token], place: int) -> int:
    if text_at(tokens, place) != "(":
        return place
    while text_at(tokens, place) not in (")", ""):
        place += 1
    return place + 1


def _starts_cte_body(tokens: list[Token], place: int) -> bool:
    ahead = " ".join(token.text for token in tokens[place : place + 5])
    return bool(re.match(r"as (not )?(materialized )?\( (select|from|values|with|\()", ahead))
