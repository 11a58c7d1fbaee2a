"""Reading the ids of WordNet 3.1 from Princeton's files, which have no interlingual ids."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.ingest.translations.contents import Lexicon
from lexstore.ingest.wordnets import wndb

# Sense keys last from one version to the next. A synset whose keys lead to several is not mapped.
ITEMS = """
    select
        0 as line, 0 as position, theirs.synset_id as synset, 'id' as kind,
        'wn31-' || synset as text, null::text as written,
        case when count(distinct id) = 1 then min(ili) end as ili
    from theirs left join senses using (sense_key) left join synsets on id = senses.synset_id
    group by theirs.synset_id
"""


def read(path: Path, store: DuckDBPyConnection) -> Lexicon:
    wordnet = wndb.read(path)
    name = f"{wordnet.name} {wordnet.version}"
    if name != "WordNet 3.1":
        raise LexstoreError(f"{path} is {name} with no interlingual ids. Name its WN-LMF file.")
    items = Queries(store).table(ITEMS, theirs=wordnet.tables["senses"])
    return Lexicon(name, "en", items, wordnet.version, license=wordnet.license)
