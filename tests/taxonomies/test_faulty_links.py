"""A published file loads in spite of a cycle or a missing parent."""

import re
from itertools import permutations

import pytest
from small_taxonomies import LINKS, OBO, PREFIXES, TURTLE, upward_links

from lexstore.ingest.taxonomies import published

SUBCLASS = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        (
            "a.obo",
            OBO.replace("alt_id: HAB:020", "is_a: HAB:9\nis_a: HAB:8"),
            "line 15: the parent HAB:9 is not in the file. | forest [HAB:002] under HAB:8.",
        ),
        (
            "a.obo",
            OBO.replace("alt_id: HAB:020", "is_a: HAB:005"),
            "this makes a cycle. | Swamp [HAB:003] under forest [HAB:002].",
        ),
        ("a.ttl", TURTLE + ":Forest skos:broader :Frost .", "not in the file | h#Frost."),
    ],
    ids=["missing in obo", "cycle in obo", "missing in skos"],
)
def test_the_link_is_named_and_the_export_has_it(ingested, caplog, name, content, warning):
    store = ingested(name, content)
    assert all(part in caplog.text for part in warning.split(" | "))
    assert len(upward_links(store)) == len(LINKS)
    store.accept([{"term": "fen", "parent": "wetland"}])
    [path] = store.export(store.path.parent / "out", only="obo" if "obo" in name else "skos")
    assert all(line.rstrip(".") in path.read_text() for line in content.splitlines())


@pytest.mark.parametrize("property", ["skos:broader", "skos:broaderTransitive", SUBCLASS])
@pytest.mark.parametrize(
    ("links", "kept"),
    [
        ("az ba cb ac", "az ba cb"),
        ("cz bc ab ca", "cz bc ab"),
        ("ab ba cb", "ab cb"),
        ("ab bc ca", "bc ca"),
    ],
)
def test_the_link_that_is_left_out_does_not_depend_on_order(property, links, kept):
    labels = " ".join(f':{name} skos:prefLabel "{name}" .' for name in "abcz")
    for order in permutations(links.split()):
        statements = " ".join(f":{child} {property} :{parent} ." for child, parent in order)
        tree = published.parse("a.ttl", f"{PREFIXES}{statements}{labels}".encode())
        concepts = tree.checked_concepts()
        found = {each.id[-1] + parent.id[-1] for each in concepts for parent in each.parents}
        assert found == set(kept.split())


@pytest.mark.parametrize(
    "statements",
    [
        ':a skos:narrower [ a skos:Concept ; skos:prefLabel "bird" ; skos:narrower :b ] .',
        ':b skos:broader [ skos:prefLabel "bird" ; skos:broader :a ] .',
        '_:x a skos:Concept ; skos:prefLabel "bird" ; skos:broader :a . :b skos:broader _:x .',
    ],
    ids=["narrower", "broader", "named node"],
)
def test_a_blank_concept_is_counted_and_passed_through(ingested, caplog, statements):
    concepts = "".join(f':{name} a skos:Concept ; skos:prefLabel "{name}" .\n' for name in "abc")
    store = ingested("a.ttl", f"{PREFIXES}\n{concepts}{statements}\n")
    assert "concepts that have no URI, whose children go under their parents (1 in" in caplog.text

    def exported_links():
        [path] = store.export(store.path.parent / "out", only="skos")
        assert '"bird"' in path.read_text()
        assert "Collection" not in path.read_text()
        concepts = published.parse("a.ttl", path.read_bytes()).checked_concepts()
        return {each.id[-1] + parent.id[-1] for each in concepts for parent in each.parents}

    store.edit("a", parents=["c"])
    assert exported_links() == {"ba", "ac"}
    store.edit("b", parents=["c"])
    assert exported_links() == {"bc", "ac"}


OBO_CYCLE = """[Term]\nid: X:a\nname: a\n
[Term]\nid: X:b\nname: b\nis_a: X:a\nis_a: X:c\n
[Term]\nid: X:c\nname: c\nis_a: X:b\n"""
SKOS_CYCLE = f"""{PREFIXES}:a skos:prefLabel "a" .
:b skos:prefLabel "b" ; skos:broader :a, :c .
:c skos:prefLabel "c" ; skos:broader :b ."""


@pytest.mark.parametrize(("format", "content"), [("obo", OBO_CYCLE), ("skos", SKOS_CYCLE)])
def test_an_export_names_a_link_that_no_longer_makes_a_cycle(ingested, caplog, format, content):
    store = ingested("cycle.txt", content)
    store.edit("c", label="sea")
    store.export(store.path.parent / "out", only=format)
    assert "no longer make a cycle" not in caplog.text
    store.edit("sea", parents=["a"])
    store.export(store.path.parent / "out", only=format)
    assert re.search(r"the store does not: b \S+ under sea ", caplog.text)
