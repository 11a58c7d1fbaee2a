"""Writing the wordnet, accepted senses included, as WN-LMF."""

import re
from importlib.resources import files
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.errors import LexstoreError

# The views of lmf.sql, in the order that the format prescribes.
PARTS = ("lmf_opening", "lmf_entries", "lmf_synsets", "lmf_behaviours")
CLOSING = "  </Lexicon>\n</LexicalResource>\n"
ELEMENTS_PER_WRITE = 10_000
# The values that the format allows for relType: between any two, between synsets, between senses.
SHARED_RELATIONS = """
    agent also anto_converse anto_gradable anto_simple antonym augmentative diminutive domain_region
    domain_topic exemplifies feminine has_augmentative has_diminutive has_domain_region
    has_domain_topic has_feminine has_masculine has_young instrument is_exemplified_by location
    masculine other result similar young
"""
SYNSET_RELATIONS = """
    attribute be_in_state causes classified_by classifies co_agent_instrument co_agent_patient
    co_agent_result co_instrument_agent co_instrument_patient co_instrument_result co_patient_agent
    co_patient_instrument co_result_agent co_result_instrument co_role direction entails eq_synonym
    holo_location holo_member holo_part holo_portion holo_substance holonym hypernym hyponym
    in_manner instance_hypernym instance_hyponym involved involved_agent involved_direction
    involved_instrument involved_location involved_patient involved_result involved_source_direction
    involved_target_direction ir_synonym is_caused_by is_entailed_by is_subevent_of manner_of
    mero_location mero_member mero_part mero_portion mero_substance meronym patient restricted_by
    restricts role source_direction state_of subevent target_direction
"""
SENSE_RELATIONS = """
    body_part by_means_of derivation destination event has_metaphor has_metonym material metaphor
    metonym participle pertainym property secondary_aspect_ip secondary_aspect_pi simple_aspect_ip
    simple_aspect_pi state undergoer uses vehicle
"""


def check_lexicon_id(lexicon_id: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", lexicon_id):
        raise LexstoreError(
            f"{lexicon_id!r} cannot be a lexicon's id. Start with a letter and go on with letters, "
            "digits, - and _."
        )


def write_lmf(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    """`connection` is left with temporary objects, so it must be the caller's own."""
    connection.execute(f"create temp macro lexicon_id() as {literal(lexicon_id)}")
    connection.execute(
        f"create temp macro relation_types(element) as {SHARED_RELATIONS.split()} || "
        f"if(element = 'SenseRelation', {SENSE_RELATIONS.split()}, {SYNSET_RELATIONS.split()})"
    )
    connection.execute((files("lexstore.export") / "lmf.sql").read_text("utf-8"))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for part in PARTS:
            connection.execute(f"from {part}")
            while elements := connection.fetchmany(ELEMENTS_PER_WRITE):
                file.write("".join(element for (element,) in elements))
        file.write(CLOSING)
