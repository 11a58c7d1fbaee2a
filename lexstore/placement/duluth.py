"""The Duluth systems (Pedersen 2016): merge a sense into the synset whose gloss overlaps most."""

from dataclasses import dataclass

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.overlap import overlaps_query
from lexstore.lexicon.profile import Profile, keep_postings
from lexstore.runs.system import System

DEFINITIONS = "select item::integer as text_id, pos, definition as text from items"
ANSWERS = """
    select
        item,
        row_number() over (partition by item order by score desc, synset_id) as rank,
        synset_id,
        if(synset_id is null, null, 'merge') as operation,
        score::double as score,
        case
            when definition is null then 'no definition to compare'
            when synset_id is null then 'no overlap with any gloss'
            else 'shares "' || array_to_string(phrases, '", "') || '"'
        end as evidence,
        phrases
    from items
    left join ({overlaps}) on text_id = item
    order by item, rank
"""


@dataclass(frozen=True)
class Duluth(System):
    profile: Profile
    top: int = 1

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def chunk_size(self) -> int:
        """Memory grows with the pairs that share a token, so some settings need smaller chunks."""
        profile = self.profile
        is_dense = profile.unit == "trigram" or (
            not profile.stoplist and profile.min_word_length < 4
        )
        return 2000 // (20 if is_dense else 1) // (5 if profile.expand_definition else 1)

    def prepare(self, db: Database) -> None:
        keep_postings(db, self.profile.name)

    def answer(self, db: Database, items: pa.Table, postings: str | None = None) -> pa.Table:
        """`postings` names a table to use in place of the profile's stored postings."""
        overlaps = overlaps_query(DEFINITIONS, self.profile, self.top, postings)
        return Queries(db.read()).table(ANSWERS.format(overlaps=overlaps), items=items)
