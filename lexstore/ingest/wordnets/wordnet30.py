"""WordNet 3.0: the bundled copy, recognising its offsets, and deriving its interlingual ids."""

import re
import zipfile
from functools import cache

from lexstore.ingest.wordnets.wndb_codes import POS_FILES
from lexstore.package_files import wordnet_archive

BUNDLED = wordnet_archive()

# Builds of WordNet 3.0 differ in their offsets, so a build is recognised by the count and sum of
# its offsets. Debian's differ from Princeton's, but are in the same order.
PRINCETON, DEBIAN = (117659, 674692361024), (117659, 674692532438)
WITH_OFFSETS = r"from synsets where regexp_full_match(id, '[01]\d{7}-[nvasr]')"
COUNT_AND_SUM = f"(select (count(*), sum(id[:8]::bigint)) {WITH_OFFSETS})"
RECOGNISE_OFFSETS = (
    f"update wordnet set has_wn30_offsets = {COUNT_AND_SUM} is not distinct from {PRINCETON}"
)
# The Collaborative Interlingual Index numbers the synsets by part of speech and then by offset.
ILI_ORDER = "arvn"
ADD_ILIS = f"""
    update synsets set ili = 'i' || number
    from (
        select id, row_number() over (order by instr('{ILI_ORDER}', replace(id[-1], 's', 'a')), id)
        {WITH_OFFSETS}
    ) as numbered (id, number)
    where synsets.id = numbered.id and ili is null and {COUNT_AND_SUM} in ({PRINCETON}, {DEBIAN})
"""


def bundled_text(name: str) -> str:
    return zipfile.Path(BUNDLED, f"wordnet/{name}").read_text("utf-8")


@cache
def ilis_by_id() -> dict[str, str]:
    """The interlingual ids of Princeton's offsets. A satellite's id ends in -a here."""
    ids = [
        f"{offset}-{pos}"
        for pos in ILI_ORDER
        for offset in re.findall(r"\n(\d{8})", bundled_text(f"data.{POS_FILES[pos]}"))
    ]
    return {id: f"i{number}" for number, id in enumerate(ids, 1)}
