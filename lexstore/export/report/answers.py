"""The answers and synsets that a page lists, as JSON.

Answers are arrays, as keys would double the size of a report.
"""

from duckdb import DuckDBPyConnection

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
                any_value(answer.definition), any_value(gold_ids), any_value(gold_operation),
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
# The synsets whose ids the query `named` gives, and all their ancestors. `children` has the first
# word of each of a synset's three most frequent hyponyms.
SYNSETS = """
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
            list(lemma order by tag_count desc, synset_id)[:3] as children
        from hypernyms
        join senses using (synset_id)
        semi join named on id = parent_id
        where senses.position = 1
        group by all
    )

    select id, struct_pack(
        name, words := coalesce(words, [name]), definition := coalesce(definition, ''),
        category, pos := replace(pos, 's', 'a'), parents := coalesce(parents, []),
        children := coalesce(children, []), childCount := coalesce(child_count, 0)
    )::json as synset
    from synsets
    semi join shown using (id)
    left join words using (id)
    left join parents using (id)
    left join children using (id)
    order by id
"""
NAMED = """
    select synset_id from placements where run_id in {run_ids}
    union
    select unnest(gold_ids) from placement_judgements where run_id in {run_ids}
"""
SYNSETS_OF_RUNS = f"select json_group_object(id, synset) from ({SYNSETS.format(named=NAMED)})"


def query_json(connection: DuckDBPyConnection, query: str, **blanks: object) -> str:
    """The JSON that a query gives after `str.format` fills it in, or '' if it gives NULL."""
    ((text,),) = connection.execute(query.format(**blanks)).fetchall()
    # Escape <, so that no text can close the script element that holds the JSON.
    return str(text or "").replace("<", r"\u003c")
