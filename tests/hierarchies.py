"""A store's hierarchy as plain values, and small OBO files to make stores from."""

from helpers import rows

from lexstore.db import catalog

MAIN_TABLES = ("synsets", "senses", "relations", "examples")
CONCEPTS = """
    select
        id,
        (select list(lemma order by position) from senses where synset_id = id),
        definition,
        (select list(parent_id) from hypernyms where synset_id = id)
    from synsets
"""


def concepts(store):
    """Each concept's label, definition, synonyms and parents, by its id."""
    return {
        id: (words[0], definition, frozenset(words[1:]), frozenset(parents or ()))
        for id, words, definition, parents in rows(store, CONCEPTS)
    }


def parents(store, name):
    return [parent.name for parent in store.hypernyms(name)]


def main_tables(store):
    return {table: rows(store, f"from {table} order by all") for table in MAIN_TABLES}


def derived_tables(store):
    """Every materialised view. The lists of a lineage run in step, in no particular order."""
    in_step = "list_sort(list_zip(ancestors, distances, depths, contents))"
    lineages = f"select * exclude (ancestors, distances, depths, contents), {in_step} from lineages"
    queries = {name: f"from {name}" for name in catalog.derived_tables()} | {"lineages": lineages}
    return {name: rows(store, f"{query} order by all") for name, query in queries.items()}


def assert_derived_tables_are_current(store):
    piecemeal = derived_tables(store)
    with store._db.write() as connection:
        catalog.refresh(connection, only=catalog.derived_tables())
    assert derived_tables(store) == piecemeal


def obo(*terms):
    """A term is 'number label', then any of 'is_a N', 'replaced_by N' and other clauses, with |."""
    lines = ["format-version: 1.2", "ontology: x"]
    for term in terms:
        head, *clauses = (part.strip() for part in term.split("|"))
        number, label = head.split(" ", 1)
        lines += ["", "[Term]", f"id: {x(number)}", f"name: {label}"]
        for clause in clauses:
            tag, _, value = clause.partition(" ")
            lines += {
                "is_a": [f"is_a: {x(value)}"],
                "def": [f'def: "{value}" []'],
                "synonym": [f'synonym: "{value}" EXACT []'],
                "obsolete": ["is_obsolete: true"],
                "replaced_by": ["is_obsolete: true", f"replaced_by: {x(value)}"],
            }[tag]
    return "\n".join([*lines, ""])


def x(number):
    return f"X:{number:0>7}"
