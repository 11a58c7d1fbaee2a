"""Deriving the wordnet's accepted rows from the record of acceptances.

They are all made afresh at each change, so accepting, moving and undoing are one operation, and
no row of the original wordnet is ever altered.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import wordnet_changed
from lexstore.db.queries import Queries, insert
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES
from lexstore.review.ledger import Entry, Standing, new_synsets

# WordNet has no hierarchy of adjectives or adverbs.
LINKS = {
    "n": ("hypernym", "hyponym"),
    "v": ("hypernym", "hyponym"),
    "a": ("similar", "similar"),
    "r": ("similar", "similar"),
}
LAST_WORDNET_LEX_ID = 15

TOUCHED = """
    with accepted as (select id from synsets where origin = 'accepted')
    from accepted
    union select synset_id from senses where origin = 'accepted'
    union select synset_id from hypernym_closure where ancestor_id in (from accepted)
"""

TARGETS = """
    with targets as (from synsets where id in (select target_id from grafted)),

    -- noun.Tops is the class of person.n.01 itself. Its kinds are in noun.person.
    below_tops as (
        select source_id as id, mode(child.category order by child.id) as category
        from relations
        join synsets as child on child.id = target_id
        where relation = 'hyponym' and child.category <> 'noun.Tops'
            and source_id in (select id from targets where category = 'noun.Tops')
        group by all
    ),

    words as (
        select synset_id as id, list(form) as forms, max(position) as last, min(sense_key) as key
        from senses where synset_id in (select id from targets) group by all
    ),

    links as (
        select source_id as id, max(position) as last
        from relations where source_id in (select id from targets) group by all
    )

    select
        id, targets.category, coalesce(below_tops.category, targets.category), pos,
        coalesce(forms, []), coalesce(words.last, 0), coalesce(links.last, 0), coalesce(key, '')
    from targets
    left join below_tops using (id)
    left join words using (id)
    left join links using (id)
"""
LAST_SENSE_NUMBERS = """
    select form, pos, max(sense_number) from senses semi join grafted using (form, pos) group by all
"""


@dataclass
class _Synset:
    """What a new word or child needs to know of a synset."""

    category: str | None
    category_below: str | None
    pos: str
    forms: list[str]
    last_word: int = 0
    last_link: int = 0
    sense_key: str = ""


def apply_accepted(connection: DuckDBPyConnection, senses: Standing) -> None:
    """Make the wordnet hold these accepted senses and no others."""
    with Queries(connection).keep(touched_before=TOUCHED):
        for table in ("synsets", "senses", "relations"):
            connection.execute(f"delete from {table} where origin = 'accepted'")
        for table, rows in _rows(connection, senses).items():
            if rows:
                insert(connection, table, pa.Table.from_pylist(rows), origin="accepted")
        wordnet_changed(connection, f"from touched_before union ({TOUCHED})")


def _rows(connection: DuckDBPyConnection, senses: Standing) -> dict[str, list[dict[str, Any]]]:
    entries = list(senses.values())
    wanted = {name: [getattr(e, name) for e in entries] for name in ("form", "pos", "target_id")}
    with Queries(connection).keep(grafted=wanted) as queries:
        synsets = {row[0]: _Synset(*row[1:]) for row in queries.rows(TARGETS)}
        numbers = Counter({(form, pos): n for form, pos, n in queries.rows(LAST_SENSE_NUMBERS)})
    for entry in _parents_first(new_synsets(senses)):
        category = synsets[entry.target_id].category_below
        synsets[entry.synset_id] = _Synset(category, category, entry.pos, [entry.form], 1, 1)

    rows: dict[str, list[dict[str, Any]]] = {"synsets": [], "senses": [], "relations": []}
    for entry in entries:
        synset, is_new = synsets[entry.synset_id], entry.operation == "attach"
        if not is_new and entry.form in synset.forms:
            continue
        numbers[entry.form, entry.pos] += 1
        number = numbers[entry.form, entry.pos]
        if is_new:
            rows["synsets"].append(_synset_row(entry, synset, number))
            rows["relations"] += _relation_rows(entry, synsets[entry.target_id])
        else:
            synset.forms.append(entry.form)
            synset.last_word += 1
        rows["senses"].append(_sense_row(entry, synset, number, 1 if is_new else synset.last_word))
    return rows


def _parents_first(new: dict[str, Entry]) -> Iterator[Entry]:
    for synset_id in list(new):
        path = []
        while synset_id in new:
            path.append(new.pop(synset_id))
            synset_id = path[-1].target_id
        yield from reversed(path)


def _synset_row(entry: Entry, synset: _Synset, number: int) -> dict[str, Any]:
    return {
        "id": entry.synset_id,
        "name": f"{entry.form.replace(' ', '_')}.{entry.pos}.{number:02}",
        "pos": entry.pos,
        "definition": entry.definition or "",
        "gloss": entry.definition or "",
        "category": synset.category,
    }


def _sense_row(entry: Entry, synset: _Synset, number: int, position: int) -> dict[str, Any]:
    """The sense key's lex_id lies above those that WordNet uses, so the key is unique."""
    file = CATEGORIES.index(synset.category) if synset.category in CATEGORIES else 0
    head = ":".join(synset.sense_key.split(":")[-2:]) if synset.pos == "s" else ":"
    lex_id = LAST_WORDNET_LEX_ID + number
    kind = "nvars".index(synset.pos) + 1
    return {
        "sense_key": f"{entry.form.replace(' ', '_')}%{kind}:{file:02}:{lex_id}:{head}",
        "lemma": entry.term,
        "form": entry.form,
        "pos": entry.pos,
        "synset_id": entry.synset_id,
        "sense_number": number,
        "position": position,
        "tag_count": 0,
    }


def _relation_rows(entry: Entry, parent: _Synset) -> Sequence[dict[str, Any]]:
    upward, downward = LINKS[entry.pos]
    parent.last_link += 1
    links = [
        (entry.synset_id, upward, entry.target_id, 1),
        (entry.target_id, downward, entry.synset_id, parent.last_link),
    ]
    names = ("source_id", "relation", "target_id", "position")
    return [dict(zip(names, link, strict=True)) for link in links]
