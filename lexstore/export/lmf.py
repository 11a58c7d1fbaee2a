"""Writing the wordnet, accepted senses included, as WN-LMF."""

import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.history.differences import differences
from lexstore.ingest.taxonomies.concepts import Concept

# The views of lmf.sql, in the order that the format prescribes.
VIEWS = ("lmf_opening", "lmf_entries", "lmf_synsets", "lmf_behaviours", "lmf_inflections")
PROLOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">"""
# lmf.sql writes whatever rows it sees, so a part of the wordnet is chosen by hiding the rest.
INGESTED = "origin <> 'accepted'"
SHOWN = {
    "whole": {},
    "base": dict.fromkeys(["synsets", "senses", "relations", "examples"], INGESTED)
    | dict.fromkeys(["accepted_senses", "changed_concepts"], "false"),
    "extension": dict.fromkeys(["senses", "relations", "examples"], f"not {INGESTED}")
    | dict.fromkeys(["sense_relations", "verb_frames", "inflections"], "false")
    | {"wordnet_details": "element = 'Lexicon' and attribute = 'language'"},
}
ELEMENTS_PER_WRITE = 10_000
# The relType values that WN-LMF allows: for synsets and senses, for synsets only, for senses only.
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


def write_lmf(
    connection: DuckDBPyConnection, path: Path, lexicon_id: str, part: str = "whole"
) -> None:
    """Write the whole wordnet, its ingested base, or the accepted senses as an extension of that.

    An extension of a wordnet that came as WN-LMF refers to that lexicon, by its own ids.
    """
    if part != "whole":
        _refuse_edits(connection, part)
    (ingested_id,) = Queries(connection).column("select max(lexicon_id) from wordnet")
    base_id = lexicon_id if part == "whole" else ingested_id or lexicon_id
    own_id = f"{lexicon_id}-accepted" if part == "extension" else base_id
    # Rolling back drops the temporary objects, which would hide the tables from other exports.
    connection.begin()
    for table, condition in SHOWN[part].items():
        connection.execute(f"create temp view {table} as from store.{table} where {condition}")
    connection.execute(f"create temp macro lexicon_id() as {literal(own_id)}")
    connection.execute(f"create temp macro base_id() as {literal(base_id)}")
    connection.execute(
        f"create temp macro relation_types(element) as {SHARED_RELATIONS.split()} || "
        f"if(element = 'SenseRelation', {SENSE_RELATIONS.split()}, {SYNSET_RELATIONS.split()})"
    )
    connection.execute(Path(__file__).with_suffix(".sql").read_text("utf-8"))
    lexicon = "LexiconExtension" if own_id != base_id else "Lexicon"
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{PROLOGUE}\n  <{lexicon}")
        for view in VIEWS:
            connection.execute(f"from {view}")
            while elements := connection.fetchmany(ELEMENTS_PER_WRITE):
                file.write("".join(element for (element,) in elements))
        file.write(f"\n  </{lexicon}>\n</LexicalResource>\n")
    connection.rollback()


def _refuse_edits(connection: DuckDBPyConnection, part: str) -> None:
    """An extension can only add to its base."""
    edited = [
        before
        for before, after in differences(connection)
        if before and not _only_gains(before, after)
    ]
    if edited:
        raise LexstoreError(
            f"Nothing was written: lmf-{part} cannot hold an edit of an ingested synset, such as "
            f"that of {edited[0].label} ({len(edited):,} in all). Export the whole with "
            "`only='lmf'`, or take the edits back with `Store.undo()`."
        )


def _only_gains(before: Concept, after: Concept) -> bool:
    return (
        not after.is_obsolete
        and (before.label, before.definition) == (after.label, after.definition)
        and set(before.parents) <= set(after.parents)
        and set(before.synonyms) <= set(after.synonyms)
        and set(before.examples) <= set(after.examples)
    )
