"""A link to an obsolete parent goes to the one concept that replaces it."""

import pytest
from small_taxonomies import PREFIXES, upward_links

from lexstore.ingest.taxonomies import published

LIVE = """[Term]
id: A:bog
name: bog
is_a: A:morass

[Term]
id: A:wetland
name: wetland
alt_id: A:wet

[Term]
id: A:raised
name: raised bog
is_a: A:bog
"""
TURTLE = f"""{PREFIXES}
:bog skos:prefLabel "bog" ; skos:broader :morass .
:wetland a skos:Concept ; skos:prefLabel "wetland" .
:morass a skos:Concept ; <http://www.w3.org/2002/07/owl#deprecated> true ;
    <http://purl.org/dc/terms/isReplacedBy> :wetland .
"""


def obsolete(name, *replacements):
    clauses = "".join(f"replaced_by: A:{each}\n" for each in replacements)
    return f"\n[Term]\nid: A:{name}\nis_obsolete: true\n{clauses}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one.obo", LIVE + obsolete("morass", "wetland")),
        ("chain.obo", LIVE + obsolete("morass", "mire") + obsolete("mire", "wet")),
        ("tree.ttl", TURTLE),
        ("tree.csv", "term,parent,obsolete,replaced_by\nwetland,,,\nold,,x,wetland\nbog,old,,\n"),
    ],
    ids=["obo", "chain", "skos", "table"],
)
def test_the_child_goes_under_the_replacement(ingested, caplog, name, content):
    links = upward_links(ingested(name, content))
    assert {link for link in links if link[0] == "bog"} == {("bog", "hypernym", "wetland")}
    assert "Such links (1 in all) go to the replacement" in caplog.text
    assert "not part of the hierarchy" not in caplog.text


@pytest.mark.parametrize(
    "stanzas",
    [
        obsolete("morass"),
        obsolete("morass", "wetland", "raised"),
        obsolete("morass", "unknown"),
        obsolete("morass", "bog"),
        obsolete("morass", "raised"),
        obsolete("morass", "mire") + obsolete("mire", "morass"),
    ],
    ids=["none", "several", "absent", "the child", "a descendant", "a loop"],
)
def test_a_link_that_cannot_be_followed_is_left_out(ingested, caplog, stanzas):
    assert upward_links(ingested("tree.obo", LIVE + stanzas)) == {("raised bog", "hypernym", "bog")}
    assert "line 4: the parent A:morass is obsolete, and no one concept" in caplog.text


def test_a_followed_link_keeps_its_line():
    text = LIVE + "is_a: A:wet\n" + obsolete("morass", "wetland")
    concepts = published.parse("tree.obo", text.encode()).checked_concepts()
    links = [(parent.id, parent.line) for each in concepts for parent in each.parents]
    assert links == [("A:wetland", 4), ("A:bog", 14), ("A:wetland", 15)]
