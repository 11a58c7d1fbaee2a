"""The answers that the page lists, as JSON. Rows are arrays, as keys would double its size."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from lexstore.export.report.runs import Run, run_filter

CHILDREN_SHOWN = 3

SENSES = """
    select to_json(list(sense order by item))
    from (
        select
            item,
            json_array(
                any_value(sense_id), any_value(term), first(pos order by rank),
                any_value(definition), any_value(gold_id), any_value(gold_operation),
                list(
                    json_array(
                        synset_id, operation, round(score, 6), round(confidence, 6), evidence,
                        phrases, verdict
                    )
                    order by rank
                )
            ) as sense
        from placements
        left join placement_judgements using (run_id, item)
        where run_id = {run_id}
        group by item
    )
"""
TRIPLES = """
    select to_json(list(
        json_array(
            concept1, concept2, attribute, discriminative, round(probability, 6), evidence, label
        )
        order by item
    ))
    from attribute_decisions
    where run_id = {run_id}
"""
# The synsets that the answers name, with all that lies above them.
SYNSETS = f"""
    with named as materialized (
        select synset_id as id from placements where {{runs}}
        union
        select gold_id from placement_judgements where {{runs}}
    ),

    shown as materialized (
        from named union select ancestor_id from hypernym_closure semi join named on id = synset_id
    ),

    words as (
        select synset_id as id, string_agg(lemma, ', ' order by position) as words
        from senses semi join shown on id = synset_id
        group by all
    ),

    parents as (
        select source_id as id, arg_min(target_id, position) as parent_id
        from relations semi join shown on id = source_id
        where relation in ('hypernym', 'instance_hypernym')
        group by all
    ),

    children as (
        select
            parent_id as id,
            count(*) as child_count,
            list(lemma order by tag_count desc, synset_id)[:{CHILDREN_SHOWN}] as children
        from hypernyms
        join senses using (synset_id)
        semi join named on id = parent_id
        where senses.position = 1
        group by all
    )

    select json_group_object(
        id, json_array(name, words, definition, category, parent_id, children, child_count)
    )
    from (
        from synsets
        semi join shown using (id)
        left join words using (id)
        left join parents using (id)
        left join children using (id)
        order by id
    )
"""


def answers_by_run(
    connection: DuckDBPyConnection, query: str, runs: Sequence[Run]
) -> dict[Run, str]:
    """The JSON that SENSES or TRIPLES gives for each run that has such answers."""
    found = {run: _json(connection, query.format(run_id=run.run_id)) for run in runs}
    return {run: text for run, text in found.items() if text}


def synsets_of(connection: DuckDBPyConnection, runs: Sequence[Run]) -> str:
    return _json(connection, SYNSETS.format(runs=run_filter(runs))) or "{}"


def _json(connection: DuckDBPyConnection, query: str) -> str:
    """Each < is escaped, so that no text can end the script element that holds the JSON."""
    ((text,),) = connection.execute(query).fetchall()
    return str(text or "").replace("<", r"\u003c")
