"""The snapshot's index of spellings: the macro spelling_matches, worked out for every word.

The macro takes suffixes off what was typed. Here SQL puts them on every stem instead.
"""

from duckdb import DuckDBPyConnection

from lexstore.lexicon.snapshot import Index, Row

SENSES = """
    select *, lower(lemma) as base, row_number() over (
        order by spelling, is_irregular, pos, lower(lemma), sense_number, position
    ) as number
    from sense_spellings where contains(spelling, ' ') = {phrases}
"""
# One row is a spelling and a stem that it leads to, whose senses are a range of the rows above.
STEMS = """
    with stems as materialized (
        select
            spelling, is_irregular, pos, base, any_value(false_forms) as false_forms,
            sum(tag_count + 1)::bigint as occurrences, min(number) - 1 as start, max(number) as stop
        from ({senses})
        group by all
    ),
    heads as (
        select *, spelling as head, '' as tail from stems
        union all
        select *, split_part(spelling, ' ', 1) as head, spelling[length(head) + 1:]
        from stems where contains(spelling, ' ')
    ),
    rules as materialized (
        select rule[1] as pos, rule[2] as suffix, rule[3] as ending
        from (select unnest(suffix_rules()) as rule)
    ),
    suffixed as (
        select *, left(head, length(head) - length(ending)) || suffix as inflected
        from heads join rules using (pos)
        where ends_with(head, ending) and not is_irregular
    )
    select typed, start, stop, if(is_inflected, 'inflected', 'exact') as match
    from (
        select spelling as typed, is_irregular as is_inflected, * from stems
        union all by name
        select inflected || tail as typed, true as is_inflected, * from suffixed
        where may_have_suffix(inflected) and not contains(false_forms, '|' || typed || '|')
    )
    order by
        typed, is_inflected,
        if(is_inflected, inflection_order(typed, spelling, pos, occurrences), 0),
        instr('nvar', pos), base
"""


class Spellings:
    def __init__(self, connection: DuckDBPyConnection, phrases: bool) -> None:
        senses = SENSES.format(phrases=phrases)
        query = f"select synset_id, lemma, pos, sense_number, tag_count from ({senses})"
        columns = connection.execute(f"{query} order by number").fetchnumpy().values()
        self._senses = list(zip(*(column.tolist() for column in columns), strict=True))
        self._stems = Index(connection, STEMS.format(senses=senses))

    def matches(self, word: str, spelling: str) -> list[Row]:
        """(synset_id, lemma, pos, sense_number, tag_count, match), best first, one for a synset."""
        rows = [
            (*sense, match)
            for start, stop, match in self._stems.get(spelling)
            for sense in self._senses[start:stop]
        ]
        if len(rows) < 2:
            return rows
        is_lower, typed = word == word.lower(), word.lower().replace("_", " ")

        def misfit(row: Row) -> tuple[bool, bool, bool]:
            """What the macro's order takes from the capitals and hyphens that were typed."""
            base = row[1].lower()
            return is_lower and row[1] != base, row[5] != "exact", base != typed

        best: dict[str, Row] = {}
        for row in sorted(rows, key=misfit):
            best.setdefault(row[0], row)
        return list(best.values())


def single_words(connection: DuckDBPyConnection) -> Spellings:
    return Spellings(connection, phrases=False)


def phrases(connection: DuckDBPyConnection) -> Spellings:
    return Spellings(connection, phrases=True)
