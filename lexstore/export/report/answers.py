"""The answers that the page lists, as JSON. Rows are arrays, as keys would double its size."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from lexstore.export.report.runs import Run, run_filter

CHILDREN_SHOWN = 3
CANDIDATE_COLUMNS = [
    "synset_id", "operation", "relation", "score", "confidence", "evidence", "phrases", "verdict",
]  # fmt: skip

SENSES = f"""
    with accepted as (
        select term, definition, list(target_id) as own_parents
        from accepted_senses
        where operation = 'attach'
        group by all
    )

    select to_json(list(sense order by item))
    from (
        select
            item,
            json_array(
                any_value(sense_id), any_value(answer.term), first(pos order by rank),
                any_value(answer.definition), any_value(gold_id), any_value(gold_operation),
                any_value(own_parents),
                list(json_array({", ".join(CANDIDATE_COLUMNS)}) order by rank)
            ) as sense
        from placements as answer
        left join placement_judgements using (run_id, item)
        left join accepted
            on accepted.term = answer.term
            and accepted.definition is not distinct from answer.definition
        where run_id = {{run_id}}
        group by item
    )
"""
TRIPLES = """
    select to_json(list(
        json_array(
            concept1, concept2, attribute, discriminative, round(probability, 6), evidence, label,
            categories
        )
        order by item
    ))
    from attribute_decisions
    left join (
        select run_id, item, list(category) as categories from triple_categories group by all
    ) using (run_id, item)
    where run_id = {run_id}
"""
NAMED = """
    select synset_id from placements where {runs}
    union
    select gold_id from placement_judgements where {runs}
"""


def synset_rows(named: str) -> str:
    """A query of the synsets whose ids `named` gives, and of all that lie above them."""
    return f"""
        with named (id) as materialized ({named}),

        shown as materialized (
            from named
            union
            select ancestor_id from hypernym_closure semi join named on id = synset_id
        ),

        words as (
            select synset_id as id, list(lemma order by position) as words
            from senses semi join shown on id = synset_id
            group by all
        ),

        parents as (
            select synset_id as id, list(parent_id order by position) as parents
            from hypernyms semi join shown on id = synset_id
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

        select
            id, name, coalesce(words, [name]) as words, coalesce(definition, '') as definition,
            category, replace(pos, 's', 'a') as pos, coalesce(parents, []) as parents,
            coalesce(children, []) as children, coalesce(child_count, 0) as child_count
        from synsets
        semi join shown using (id)
        left join words using (id)
        left join parents using (id)
        left join children using (id)
        order by id
    """


def answers_by_run(
    connection: DuckDBPyConnection, query: str, runs: Sequence[Run]
) -> dict[Run, str]:
    """The JSON that SENSES or TRIPLES gives for each run that has such answers."""
    found = {run: query_json(connection, query.format(run_id=run.run_id)) for run in runs}
    return {run: text for run, text in found.items() if text}


def synsets_of(connection: DuckDBPyConnection, runs: Sequence[Run]) -> str:
    query = f"""
        select json_group_object(
            id, json_array(name, words, definition, category, pos, parents, children, child_count)
        )
        from ({synset_rows(NAMED.format(runs=run_filter(runs)))})
    """
    return query_json(connection, query) or "{}"


def query_json(connection: DuckDBPyConnection, query: str) -> str:
    """Each < is escaped, so that no text can end the script element that holds the JSON."""
    ((text,),) = connection.execute(query).fetchall()
    return str(text or "").replace("<", r"\u003c")
