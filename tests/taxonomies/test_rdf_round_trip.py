"""After random edits, an RDF export reads back as the edited hierarchy, in every layout."""

import gzip
import random
import re
from copy import deepcopy
from pathlib import Path

import pytest
import rdflib
from small_taxonomies import TURTLE

from lexstore.export.concepts import HierarchySource
from lexstore.export.rdf.write import write_changed
from lexstore.history.change import parent_ids
from lexstore.history.differences import Difference
from lexstore.history.editor import Editor, synonyms_of
from lexstore.ingest.taxonomies.concepts import Concept, Parent, leads_up
from lexstore.ingest.taxonomies.load import read_taxonomy

FILES = Path(__file__).parent / "files"
RDFS = """@prefix s: <https://schema.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
s:Thing a rdfs:Class ; rdfs:label "Thing" ; rdfs:comment "Anything." .
s:CreativeWork a rdfs:Class ; rdfs:label "CreativeWork" ; rdfs:subClassOf s:Thing .
s:AmpStory a rdfs:Class ; rdfs:label "AmpStory" ; rdfs:subClassOf s:CreativeWork .
s:DayOfWeek rdfs:subClassOf s:Thing .
s:Monday a s:DayOfWeek ; rdfs:label "Monday" .
s:Holiday a s:DayOfWeek ; rdfs:subClassOf s:CreativeWork .
s:Code a rdfs:Class ; rdfs:subClassOf s:Thing ; s:supersededBy s:CreativeWork .
"""
SAMPLES = {
    "thesaurus.ttl": (FILES / "thesaurus.ttl").read_text(),
    "ontology.owl": (FILES / "ontology.owl").read_text("utf-8"),
    "nested.rdf": (FILES / "skos-variants.rdf").read_text(),
    "labels.ttl": TURTLE,
    "schema.ttl": RDFS,
}
# Depending on its order of writing, rdflib repeats a cell of a list that it has written whole.
STRAY_LIST_CELL = re.compile(r"<rdf:Description [^>]*>(\s*<rdf:(first|rest) [^>]*/>){2}\s*</\S+>")
SEEDS = 24
LAYOUTS = ["as written", "turtle", "longturtle", "nt", "xml", "pretty-xml", "json-ld"]
PUBLISHED = [
    "taxonomy/UAT.rdf",
    "trees/cco.ttl.gz",
    "releases/physh/newer.ttl.gz",
    "releases/d3fend/newer.ttl.gz",
    "releases/edam/newer.owl.gz",
    "releases/sio/older.owl.gz",
    "releases/sio/newer.owl.gz",
]


class RandomEditor(Editor):
    """The store's editor, on concepts in memory."""

    def __init__(self, concepts, seed):
        super().__init__(None)
        self.concepts = deepcopy(concepts)
        self.chance = random.Random(seed)

    def load(self, ids):
        self.concepts |= dict.fromkeys(set(ids) - self.concepts.keys())

    def children(self, id):
        return [child for child, each in self.concepts.items() if id in parent_ids(each)]

    def edit(self, number):
        chance = self.chance
        live = {id: each for id, each in self.concepts.items() if each and not each.is_obsolete}
        id, other = chance.choice(list(live)), chance.choice(list(live))
        text = f'wörd {number} <b> & "c" \\ ; # .'
        above = {id: set(parent_ids(each)) for id, each in live.items()}
        is_below = id == other or leads_up(above, other, id)
        is_instance = any(parent.is_instance for parent in live[id].parents)
        match chance.randrange(10):
            case 0:
                parents = chance.choice([[], [Parent(id)], [Parent(id, is_instance=True)]])
                self.add(Concept(f"{id}-{number}", text, text, pos="n", parents=parents))
            case 1:
                self.relabel(id, chance.choice([text, *live[id].synonyms]))
            case 2:
                self.redefine(id, chance.choice([text, ""]), chance.choice([None, "a book"]))
            case 3:
                scope = chance.choice(["exact", "narrow", "broad", "related", "hidden"])
                self.add_synonyms(id, {chance.choice([text, *live[id].synonyms]): scope})
            case 4:
                self.remove_synonyms(id, live[id].synonyms[:1])
                self.remove_examples(id, live[id].examples)
                self.add_examples(other, [text])
            case 5 | 6 if not is_below:
                self.move(id, [Parent(other, is_instance=is_instance)])
            case 7:
                self.move(id, live[id].parents[1:])
            case 8 if id != other:
                self.merge(id, other)
            case 9 if len(live) > 2:
                self.make_obsolete(id)


def concepts_of(path):
    return {each.id: each for each in read_taxonomy(path, {}).concepts}


def facts(concept):
    texts = concept.label, concept.definition, synonyms_of(concept), set(concept.examples)
    return *texts, set(concept.parents), concept.is_obsolete, concept.replaced_by


def assert_round_trip(source, seed, edits, caplog):
    file = read_taxonomy(source, {})
    released = {each.id: each for each in file.concepts}
    editor = RandomEditor(released, seed)
    for number in range(edits):
        editor.edit(number)
    now = {id: each for id, each in editor.concepts.items() if each}
    changed = [Difference(released.get(id), c) for id, c in now.items() if c != released.get(id)]
    origin = HierarchySource("", "", "", file.description.taxonomy_format, source.read_bytes())
    write_changed(path := source.with_name("export"), origin, now, changed)
    assert "written anew" not in caplog.text
    again = concepts_of(path)
    assert again.keys() == now.keys()
    for id, concept in now.items():
        assert facts(again[id]) == facts(concept), (seed, id)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", SAMPLES)
def test_small_files(tmp_path, caplog, name, layout):
    text = SAMPLES[name]
    if layout != "as written":
        graph = rdflib.Graph().parse(data=text, format="turtle" if ".ttl" in name else "xml")
        text = graph.serialize(format=layout)
    if layout == "pretty-xml":
        text = STRAY_LIST_CELL.sub("", text)
    (source := tmp_path / "source").write_text(text, "utf-8")
    for seed in range(SEEDS):
        assert_round_trip(source, seed, 1 + seed % 6, caplog)


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files(data, tmp_path, caplog, name):
    content = (data / name).read_bytes()
    (source := tmp_path / "source").write_bytes(
        gzip.decompress(content) if ".gz" in name else content
    )
    assert_round_trip(source, 0, 300, caplog)
