"""Rewriting the views and macros of sql/, so that a user's names cannot change their answers.

DuckDB looks up the names in a macro where it is called. A user's CTE, temporary table or table in
another database would hide a table of the store, and a macro's CTE would hide a table that the user
passes by name. So each view or macro X has a private macro, lexstore_X, that holds its query:

- Its first parameter is the store's schema, and it reads every table from there. A store may be
  attached under any name, so the schema is known only when the macro is called.
- It calls other private macros in place of views and macros, and passes the schema on.
- Its CTEs have private names too.

The macro X only calls lexstore_X. The view X keeps its own query, as DuckDB looks up a view's
tables in the view's own database, and passes plain `main` to the macros that it calls.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from lexstore.db.sql_tokens import Token, cte_places, table_places, text_at, tokenize

PREFIX = "lexstore_"
CTE_PREFIX = "lexstore_cte_"
SCHEMA_MACRO = "lexstore_schema"
SCHEMA_PARAMETER = "store_schema"
# These macros are installed as they are written. DuckDB 1 needs `if` under that very name.
UNCHANGED = ("if", SCHEMA_MACRO)


@dataclass(frozen=True)
class _Definition:
    """The parts of a file that creates a view or a macro."""

    head: list[Token]
    """From `create` to `as`, or to `as table`."""
    body: list[Token]
    comments: str
    """The statements that follow the first."""


def statements(name: str, source: str, kinds: Mapping[str, str]) -> str:
    """The SQL that installs a view or macro. `kinds` says what each of the store's names is."""
    if name in UNCHANGED:
        return source
    definition = _split(source)
    if kinds[name] == "view":
        parameters = []
        gives_table = True
        public_body = _rewrite(definition.body, kinds, schema="'main'", is_private=False)
    else:
        parameters = _parameters(definition.head)
        gives_table = definition.head[-1].text == "table"
        public_body = _private_call(name, parameters, gives_table)

    private_parameters = ", ".join([SCHEMA_PARAMETER, *parameters])
    private_body = _rewrite(definition.body, kinds, SCHEMA_PARAMETER, is_private=True)
    return f"""
        create or replace macro {PREFIX}{name}({private_parameters})
        as {"table" if gives_table else ""} {private_body};
        {_joined(definition.head)} {public_body};
        {definition.comments}
    """


def _split(source: str) -> _Definition:
    tokens = tokenize(source)
    texts = [token.text for token in tokens]
    body_start = texts.index("as") + 1
    if texts[body_start] == "table":
        body_start += 1
    body_end = texts.index(";")
    return _Definition(
        head=tokens[:body_start],
        body=tokens[body_start:body_end],
        comments=_joined(tokens[body_end + 1 :]),
    )


def _parameters(head: list[Token]) -> list[str]:
    """A macro's parameters as they are declared, such as `word` and `top := null`."""
    declared = _joined(head).partition("(")[2].rpartition(")")[0]
    return [parameter.strip() for parameter in declared.split(",") if parameter.strip()]


def _private_call(name: str, parameters: list[str], gives_table: bool) -> str:
    arguments = [f"{SCHEMA_MACRO}()"]
    for parameter in parameters:
        parameter_name, has_default, _ = parameter.partition(":=")
        arguments.append(f"{parameter_name} := {parameter_name}" if has_default else parameter)
    call = f"{PREFIX}{name}({', '.join(arguments)})"
    return f"from {call}" if gives_table else call


def _rewrite(tokens: list[Token], kinds: Mapping[str, str], schema: str, is_private: bool) -> str:
    """A query that calls private macros and, if it `is_private`, has only private names.

    `schema` is an SQL expression for the name of the store's schema.
    """
    tables = table_places(tokens) if is_private else set()
    cte_definitions = cte_places(tokens) if is_private else set()
    ctes = {tokens[place].text for place in cte_definitions}
    # A subquery has no rowid unless it selects one.
    columns = "*, rowid" if any(token.text == "rowid" for token in tokens) else "*"
    # For each open bracket, the word before it, which in a call is the function's name.
    open_calls = [""]
    pieces = []
    for place, token in enumerate(tokens):
        text = token.text
        before, after = text_at(tokens, place - 1), text_at(tokens, place + 1)
        if text == "(":
            open_calls.append(before)
        elif text == ")":
            open_calls.pop()
        takes_table_names = open_calls[-1] == "query_table" or _is_macro(open_calls[-1], kinds)

        if place in cte_definitions:
            text = CTE_PREFIX + text
        elif place in tables and (text in ctes or text in kinds):
            table = CTE_PREFIX + text if text in ctes else _subquery(text, columns, kinds, schema)
            text = table if after == "as" else f"{table} as {text}"
        elif text.startswith("'") and text.strip("'") in ctes and takes_table_names:
            text = f"'{CTE_PREFIX}{text[1:]}"
        elif text.startswith("$$") and is_private:
            text = _rewrite_query_text(text, kinds, schema)
        elif after == "(" and _is_macro(text, kinds):
            text = PREFIX + text
        elif text == "(" and _is_macro(before, kinds) and place - 1 not in cte_definitions:
            text = f"({schema}" if after == ")" else f"({schema}, "
        pieces.append(text + token.space)
    return "".join(pieces)


def _rewrite_query_text(quoted: str, kinds: Mapping[str, str], schema: str) -> str:
    """Rewrite a query that is kept as text between $$ marks, where no parameter is replaced."""
    query = _rewrite(tokenize(quoted.strip("$")), kinds, "'{store_schema}'", is_private=True)
    with_quotes_doubled = f"replace({schema}, '''', '''''')"
    return f"replace($${query}$$, '{{store_schema}}', {with_quotes_doubled})"


def _subquery(name: str, columns: str, kinds: Mapping[str, str], schema: str) -> str:
    """The store's table or view of this name. DuckDB 1.1 would lose the alias of a bare call."""
    if kinds[name] == "view":
        return f"(from {PREFIX}{name}({schema}))"
    return f"(from query('select {columns} from ' || {schema} || '.{name}'))"


def _is_macro(name: str, kinds: Mapping[str, str]) -> bool:
    return kinds.get(name) == "macro" and name not in UNCHANGED


def _joined(tokens: list[Token]) -> str:
    return "".join(token.text + token.space for token in tokens)
