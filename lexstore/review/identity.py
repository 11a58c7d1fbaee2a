"""Matching the rows of a review to senses that were accepted before, and numbering new senses."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.review.history import current_entries
from lexstore.review.rows import Row
from lexstore.tabular.sources import PYTHON_ROWS, STANDARD_INPUT

# A new synset's id is made of its serial number. WordNet's ids stay below 16,000,000.
SERIAL_NUMBERS = range(90_000_000, 100_000_000)

ROWS = pa.schema(
    {"number": pa.int64(), "run_id": pa.float64()}
    | dict.fromkeys(["review_key", "sense_id", "own_id", "term", "pos", "definition"], pa.string())
)
# Pairs each row of the review with the accepted senses that it may be, the surest match first. A
# match is doubtful if only the ids agree. It then comes with the review key that the user can add
# to the row to confirm it.
MATCHES = """
    with asked as materialized (select *, replace(lower(term), '_', ' ') as form from reviewed),

    entries as not materialized (
        select *, replace(lower(term), '_', ' ') as form
        from acceptance_entries join acceptances using (acceptance_id)
    ),

    -- The first 13 characters of a review key are a hash of the text that was placed. Two rows of
    -- one run may have had the same text, and are told apart by their ids.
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

    -- `same_texts` counts which of the term and the definition agree: 0, 1 or 2.
    same_ids as (
        select
            number, serial, source_run, coalesce(source_run::text, source) as list_name,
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

    -- Ids such as 1, 2, 3 recur in unrelated lists, so an id match counts only if enough of the
    -- list's other matches also agree in text. If only the id agrees, the match is 'id alone', as a
    -- person may have reused the id for another sense. The ids of a saved run cannot be reused.
    by_id as (
        select number, serial, if(same_texts = 0 and source_run is null, 'id alone', 'id')
        from same_ids
        window list as (partition by list_name)
        qualify case
            when not is_same_list then avg(same_texts // 2) over list > 0.5
            when same_texts > 0
                then avg(sign(same_texts)) over list >= 0.5 or max(same_texts) over list = 2
            else is_distinctive
                or avg(sign(same_texts)) over list > 0.5 or avg(same_texts) over list >= 1
        end
    ),

    candidates as materialized (
        select *, 'key' as found_by from by_key
        union all
        from by_id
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
            and ifnull(asked.pos = sense.pos, true) as is_same_text,
        found_by = 'id alone' and asked.form <> sense.form
            and ifnull(asked.definition <> sense.definition, true) as is_doubtful,
        if(is_doubtful, review_key(sense.term, sense.pos, sense.definition, '', '')[:13], null)
    from candidates
    join asked using (number)
    join (
        select *, replace(lower(term), '_', ' ') as form from current_entries('candidates')
    ) as sense using (serial)
    where is_same_text or found_by <> 'text'
    order by
        is_doubtful, found_by <> 'key', not is_same_text, found_by = 'text', first_accepted, number
"""
TAKEN = """
    select serial from acceptance_entries
    group by serial having arg_max(operation, acceptance_id) <> 'withdraw'
    union all
    select id[:8] from synsets where origin <> 'accepted' and id like '9_______-_'
"""


def identify(connection: DuckDBPyConnection, source: str, rows: Sequence[Row]) -> None:
    """Give each row its sense's `serial` number and, if that sense is accepted, `before`."""
    by_number = {row.number: row for row in rows}
    reviewed = pa.Table.from_pylist(list(map(vars, rows)), ROWS)
    # Lists from Python or standard input share a source name, so an id alone proves nothing there.
    is_file = source not in (PYTHON_ROWS, STANDARD_INPUT)
    matches = Queries(connection).rows(MATCHES, source, is_file, reviewed=reviewed)
    entries = current_entries(connection, {"serial": [serial for _, serial, *_ in matches]})
    accepted = {entry.serial: entry for entry in entries}
    matched: set[str] = set()
    new_texts: dict[str, str] = {}
    for number, serial, _, is_doubtful, key in matches:
        row = by_number[number]
        if row.before or (is_doubtful and serial in matched):
            continue
        if is_doubtful:
            row.fault = (
                f"the id {row.sense_id} was accepted as {accepted[serial].term}. If {row.term} is "
                f"a new sense, give it another id. If it replaces that one, write {key} beside it "
                "in a column review_key."
            )
        # A row that was copied and then reworded has its original's key, but is another sense.
        elif not row.is_taken or new_texts.setdefault(serial, row.text) == row.text:
            row.serial, row.before = serial, accepted[serial]
            matched.add(serial)
    if new_rows := [row for row in rows if not row.before]:
        _draw_serials(new_rows, set(Queries(connection).column(TAKEN)))


def _draw_serials(rows: Sequence[Row], taken: set[str]) -> None:
    """Give each new sense a serial number.

    The number comes from a hash of the sense's text rather than from a counter, so that the id of
    an undone sense is not reused for a different one.
    """
    by_text: dict[str, dict[str | None, str]] = defaultdict(dict)
    for row in rows:
        by_pos = by_text[row.text]
        pos = next((pos for pos in by_pos if None in (pos, row.pos)), row.pos)
        draw = int.from_bytes(hashlib.sha256(row.text.encode()).digest()[:8])
        while pos not in by_pos:
            if (serial := str(SERIAL_NUMBERS[draw % len(SERIAL_NUMBERS)])) not in taken:
                by_pos[pos] = serial
            taken.add(serial)
            draw += 1
        row.serial = by_pos[pos]
