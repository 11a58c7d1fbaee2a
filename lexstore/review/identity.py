"""Finding which accepted sense a row of a review is, and numbering the new ones."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, table_of
from lexstore.review.columns import form_of
from lexstore.review.decisions import ReviewedRow
from lexstore.tabular.sources import PYTHON_ROWS, STANDARD_INPUT

# A new synset's id is made of its serial number. WordNet's ids stay below 16,000,000.
SERIAL_NUMBERS = range(90_000_000, 100_000_000)

ROWS = pa.schema(
    {"number": pa.int64(), "run_id": pa.float64()}
    | dict.fromkeys(["review_key", "sense_id", "own_id", "term", "pos", "definition"], pa.string())
)
# One row is a row of the review and an accepted sense that it may be, the surest first.
MATCHES = """
    with asked as materialized (select *, replace(lower(term), '_', ' ') as form from reviewed),

    entries as not materialized (
        select *, replace(lower(term), '_', ' ') as form
        from acceptance_entries join acceptances using (acceptance_id)
    ),

    -- A key's first 13 characters stand for the text that was placed. Two rows of one run may have
    -- had the same text, and are told apart by their ids.
    by_key as (
        select number, serial
        from asked
        join (
            select *, unnest([review_key, review_key(term, pos, definition, '', '')]) as key
            from entries
            where exists (from asked where review_key is not null)
        ) as entry on asked.review_key[:13] = key[:13]
        where (source_run = run_id and ltrim(asked.sense_id, '0') <> ltrim(entry.sense_id, '0'))
            is not true
    ),

    same_ids as (
        select
            number, serial, coalesce(source_run::text, source) as list_name,
            source_run is not null or source = $1 as is_same_list,
            $2 and source_run is null and not regexp_full_match(sense_id, '[\\d_]+')
                as is_distinctive,
            max(
                (asked.form = entries.form)::integer
                + ifnull(asked.definition = entries.definition, false)::integer
            ) as same_texts
        from asked join entries using (sense_id)
        where (source_run is null or source_run = run_id)
            and (asked.review_key is null or entries.review_key is null)
        group by all
    ),

    -- Ids such as 1, 2, 3 recur in unrelated lists, so the row or most of its list must agree.
    by_id as (
        select number, serial
        from same_ids
        window list as (partition by list_name)
        qualify if(
            is_same_list,
            same_texts > 0 or is_distinctive
                or avg(sign(same_texts)) over list > 0.5 or avg(same_texts) over list >= 1,
            avg(same_texts // 2) over list > 0.5
        )
    ),

    candidates as materialized (
        select *, 'key' as found_by from by_key
        union all
        select *, 'id' from by_id
        union all
        select number, serial, 'id'
        from asked
        join (select *, unnest([own_id, synset_id]) as id from entries) as entry
            on id = asked.own_id
        where (operation = 'attach' or id = entry.own_id)
            and (asked.form = entry.form or asked.definition = entry.definition)
        union all
        select number, serial, 'text' from asked join entries using (form)
        where asked.definition is not distinct from entries.definition
    )

    select
        number, serial,
        asked.form = sense.form and asked.definition is not distinct from sense.definition
            and ifnull(asked.pos = sense.pos, true) as is_same_text
    from candidates
    join asked using (number)
    join (
        select *, replace(lower(term), '_', ' ') as form from current_entries('candidates')
    ) as sense using (serial)
    where is_same_text or found_by <> 'text'
    order by found_by <> 'key', not is_same_text, found_by = 'text', first_accepted, number
"""
TAKEN = """
    select serial from current_entries('drawn')
    union all
    select serial
    from (select serial, serial || unnest(['-n', '-v', '-a', '-s', '-r']) as id from drawn)
    join synsets using (id)
"""


def identify(
    connection: DuckDBPyConnection, source: str, rows: Sequence[ReviewedRow]
) -> dict[int, str]:
    """The serial number of each row's sense, by the row's number."""
    by_number = {row.number: row for row in rows}
    reviewed = table_of((tuple(getattr(row, name) for name in ROWS.names) for row in rows), ROWS)
    serials: dict[int, str] = {}
    new_texts: dict[str, str] = {}
    # Unrelated lists that have no file share one name, so an id alone proves nothing in them.
    is_file = source not in (PYTHON_ROWS, STANDARD_INPUT)
    for number, serial, _ in Queries(connection).rows(MATCHES, source, is_file, reviewed=reviewed):
        if number in serials:
            continue
        # A row that was copied and then reworded has its original's key, but is another sense.
        text = _text(by_number[number])
        if not by_number[number].is_taken or new_texts.setdefault(serial, text) == text:
            serials[number] = serial
    return serials | _new_serials(connection, [row for row in rows if row.number not in serials])


def _new_serials(connection: DuckDBPyConnection, rows: Sequence[ReviewedRow]) -> dict[int, str]:
    """They are drawn from the text, so that the id of an undone sense is not given to another."""
    senses: dict[str, dict[str | None, list[int]]] = defaultdict(dict)
    for row in rows:
        by_pos = senses[_text(row)]
        pos = next((pos for pos in by_pos if None in (pos, row.pos)), row.pos)
        by_pos.setdefault(pos, []).append(row.number)
    waiting = [
        (int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]), numbers)
        for text, by_pos in senses.items()
        for numbers in by_pos.values()
    ]
    serials: dict[int, str] = {}
    taken: set[str] = set()
    while waiting:
        drawn = [str(SERIAL_NUMBERS[draw % len(SERIAL_NUMBERS)]) for draw, _ in waiting]
        taken.update(Queries(connection).column(TAKEN, drawn={"serial": drawn}))
        tried, waiting = waiting, []
        for serial, (draw, numbers) in zip(drawn, tried, strict=True):
            if serial in taken:
                waiting.append((draw + 1, numbers))
            else:
                taken.add(serial)
                serials.update(dict.fromkeys(numbers, serial))
    return serials


def _text(row: ReviewedRow) -> str:
    return f"{form_of(row.term)}\t{row.definition or ''}"
