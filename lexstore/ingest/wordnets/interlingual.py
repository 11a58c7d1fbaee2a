"""The interlingual ids of WordNet 3.0, which its files do not give."""

import pyarrow as pa

from lexstore.db.queries import Queries
from lexstore.ingest.wordnets.scratch import scratch_database

# The Collaborative Interlingual Index numbers these synsets by part of speech and then by offset.
# The two sums are those of Princeton's offsets and of Debian's, which differ but keep the order.
# Any other wordnet has no rows.
WN30_ILIS = r"""
    select
        id, 'i' || row_number() over (order by instr('arvn', replace(id[-1], 's', 'a')), id) as ili
    from synsets where regexp_full_match(id, '[01]\d{7}-[nvasr]')
    qualify count(*) over () = 117659
        and sum(id[:8]::bigint) over () in (674692361024, 674692532438)
"""
GIVEN_OR_NUMBERED = f"""
    select coalesce(synsets.ili, numbered.ili) as ili
    from synsets left join ({WN30_ILIS}) as numbered using (id)
    order by synsets.rowid
"""


def with_ilis(synsets: pa.Table) -> pa.Table:
    """The synsets, with the interlingual ids that they lack if they are WordNet 3.0's."""
    if "ili" not in synsets.column_names:
        synsets = synsets.append_column("ili", pa.nulls(len(synsets), pa.string()))
    with scratch_database() as scratch:
        ilis = Queries(scratch).table(GIVEN_OR_NUMBERED, synsets=synsets.select(["id", "ili"]))
    return synsets.drop_columns("ili").append_column("ili", ilis["ili"])
