"""Making what runs, decisions and models say of concepts last from one release to the next."""

import json

from duckdb import DuckDBPyConnection

# An undo left no trace of a concept's label. Its id stands in, which is right where ids are labels.
# A wordnet's ids come from a hash of the text, so there only the same sense can get an id again.
RETIRE_LOST_IDS = """
    insert into retired_ids (id, label)
    with labels as (
        select synset_id as id, arg_max(term, acceptance_id) as label
        from acceptance_entries where operation = 'attach'
        group by all
    ),
    named (id) as (
        select id from labels
        union select synset_id from placements
        union select target_id from review_steps
        union select gold_id from placement_judgements
    )
    select id, ifnull(label, id)
    from named left join labels using (id)
    where id not in (select id from synsets union all select id from release_concepts)
        and id is not null
        and (label is not null or exists (from wordnet where taxonomy_format is not null))
"""


def retire_lost_ids(connection: DuckDBPyConnection) -> None:
    """Keep the ids of withdrawn and undone concepts from being given to others."""
    connection.execute(RETIRE_LOST_IDS)


def name_candidates(connection: DuckDBPyConnection) -> None:
    connection.execute("update placements set synset_name = name from synsets where id = synset_id")


def refer_to_concepts_by_id(connection: DuckDBPyConnection) -> None:
    """In a taxonomy a sense key changes with a release, so a trained ranker now holds ids."""
    rankers = connection.execute("select space, settings from models where name = 'ranker'")
    for space, text in rankers.fetchall():
        ids = dict(connection.execute("select sense_key, synset_id from senses").fetchall())
        settings = json.loads(text)
        settings["sense_keys"] = [ids.get(key, key) for key in settings["sense_keys"]]
        connection.execute(
            "update models set settings = ? where name = 'ranker' and space = ?",
            [json.dumps(settings), space],
        )
