"""One small tree in two formats. Swamp has two parents, and the Everglades are an instance."""

OBO = r"""format-version: 1.2
ontology: habitats
! A comment.

[Term]
id: HAB:001
name: wetland
namespace: places
def: "Land that is \"wet\" ! all year." [Adapted from URL:http\://example.org/?a=b]
xref: https://example.org/wet\,_damp

[Term]
id: HAB:002
name: forest ! a second root, with no definition
alt_id: HAB:020

[Term]
id: HAB:003
name: Swamp
synonym: "wet forest" EXACT []
synonym: "wetland" BROAD []
is_a: HAB:001 {source="a book"} ! wetland
is_a: HAB:002 ! forest
relationship: part_of HAB:002

[Term]
id: HAB:004
name: morass
is_obsolete: true

[Instance]
id: HAB:005
name: Everglades
instance_of: HAB:003

[Typedef]
id: part_of
name: part of
"""

PREFIXES = """@prefix : <http://example.org/h#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
TURTLE = rf"""{PREFIXES}@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
# A comment.
:scheme a skos:ConceptScheme ; skos:prefLabel "Habitats"@en ; skos:hasTopConcept :Wetland .
:Wetland a skos:Concept ; skos:inScheme :scheme ; skos:narrower :Swamp ;
    skos:prefLabel "Feuchtgebiet"@de, "wetland"@en ;
    skos:scopeNote "Land that is \"wet\" ! all year."@en, "Nasses Land."@de ;
    :editor [ :name "unknown" ; :since 2001 ] .
:Forest a skos:Concept ; skos:prefLabel "forest" .
:Swamp xl:prefLabel :label ; skos:altLabel "wet forest"@en-GB, "wetland"@en, "Sumpf"@de ;
    skos:broader :Forest .
:label xl:literalForm "Swamp"@en .
:Morass a skos:Concept ; skos:prefLabel "morass"@en ; owl:deprecated true .
:Everglades a skos:Concept ; skos:prefLabel "Everglades"@en ; iso:broaderInstantial :Swamp .
"""

LINKS = {
    ("Swamp", "hypernym", "wetland"),
    ("Swamp", "hypernym", "forest"),
    ("Everglades", "instance_hypernym", "Swamp"),
}


def upward_links(store):
    found = store.sql("""
        select child.name, relation, parent.name as parent
        from relations
        join synsets as child on child.id = source_id
        join synsets as parent on parent.id = target_id
        where relation like '%hypernym'
    """)
    return set(zip(*found.to_pydict().values(), strict=True))
