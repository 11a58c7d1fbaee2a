"""How often the hints of a review sheet are right, on glossaries cut from WordNet.

Run as: python scripts/review_hints.py DATA_FOLDER
"""

import random
import sys
from pathlib import Path

import pyarrow as pa

from lexstore import Store
from lexstore.review.duplicates import near_duplicates
from lexstore.review.parents import parent_rows
from lexstore.review.wording import Sense, read_senses
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

SEEDS = range(100, 110)
FAMILIES = 100
CHILDREN = 4

ENTRIES = """
    select id as sense_id, lemma as term, senses.pos, definition
    from synsets join senses on synset_id = id and position = 1 where synsets.pos in ('n', 'v')
"""
CHILDREN_OF = """
    select ancestor_id, list(synset_id order by synset_id)
    from hypernym_closure where distance = 1 group by all order by all
"""


def as_senses(store: Store, rows: list[dict[str, str]]) -> list[Sense]:
    answers = [row | {"item": n, "rank": 1, "synset_id": None} for n, row in enumerate(rows)]
    return read_senses(store._db.read(), pa.Table.from_pylist(answers))


def main(store: Store, data: Path, seeds: range = SEEDS) -> None:
    entries = {row["sense_id"]: row for row in store.sql(ENTRIES).to_pylist()}
    families = store._db.read().execute(CHILDREN_OF).fetchall()
    above = set(store._db.read().execute("select #1, #2 from hypernym_closure").fetchall())
    rows = hints = right = children = found = false_duplicates = 0
    for seed in seeds:
        draw = random.Random(seed)
        parent_of = {
            child: parent
            for parent, offspring in draw.sample(families, FAMILIES)
            for child in draw.sample(offspring, min(CHILDREN, len(offspring)))
        }
        senses = as_senses(store, [entries[id] for id in sorted({*parent_of, *parent_of.values()})])
        duplicates = near_duplicates(senses)
        parents = parent_rows(store._db.read(), senses, duplicates)
        pairs = [(senses[item].sense_id, parent.sense_id) for item, parent in parents.items()]
        rows, hints, children = rows + len(senses), hints + len(pairs), children + len(parent_of)
        right += sum(pair in above for pair in pairs)
        found += sum(pair in parent_of.items() for pair in pairs)
        false_duplicates += len(duplicates)
    print(f"{rows:,} rows, all distinct senses; {children:,} have their parent among the rows")
    print(f"suggested_parent: {hints:,} given, {right / hints:.1%} an ancestor")
    print(f"suggested_parent: {found / children:.1%} of the parents found")
    print(f"possible_duplicate: {false_duplicates:,} false alarms")
    print(f"possible_duplicate: {rewordings_found(store, data):.1%} of rewordings found")


def rewordings_found(store: Store, data: Path) -> float:
    """Webster's senses beside WordNet's definitions of the same ones."""
    webster = read_table(data / "placement" / "merge.data.tsv", kinds.GLOSSARY).fields.to_pylist()
    key = read_table(data / "placement" / "merge.key.tsv", kinds.PLACEMENT_KEY).fields.to_pylist()
    twins = [
        row | {"definition": store.lookup(gold["synset"])[0].definition}
        for row, gold in zip(webster, key, strict=True)
    ]
    senses = as_senses(store, webster + twins)
    duplicates = near_duplicates(senses).items()
    return sum(senses[item].sense_id == twin.sense_id for item, twin in duplicates) / len(twins)


if __name__ == "__main__":
    main(Store(), Path(sys.argv[1]))
