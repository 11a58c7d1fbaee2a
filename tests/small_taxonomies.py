"""Small trees. In the one of habitats, Swamp has two parents and the Everglades are an instance."""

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

# Parents are also given by an alt_id, by an obsolete term and by a logical definition.
CELLS = """format-version: 1.4
ontology: t

[Term]
id: T:01
name: cell
namespace: anatomy
alt_id: T:91

[Term]
id: T:02
name: neuron
namespace: anatomy
def: "A cell that signals." [PMID:1, T:curator]
synonym: "nerve cell" EXACT [PMID:2]
synonym: "neurone" RELATED []
is_a: T:91 ! cell

[Term]
id: T:03
name: eye
is_a: T:08

[Term]
id: T:05
name: rod {source="x"} ! as in the retina
intersection_of: T:02 ! neuron
intersection_of: part_of T:03 ! eye

[Term]
id: T:06
name: lens
is_a: T:07 ! organ
relationship: part_of T:03 {source="y"} ! part of eye

[Term]
id: T:07
name: organ
disjoint_from: T:01 ! cell

[Term]
id: T:08
name: obsolete body part
is_obsolete: true
replaced_by: T:07

[Typedef]
id: part_of
name: part of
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
