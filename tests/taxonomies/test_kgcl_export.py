"""The changes in KGCL, and what the Ontology Access Kit makes of them."""

import os
import subprocess

import pytest
from edited_trees import exported, in_file, in_store
from helpers import saved
from small_taxonomies import CELLS, TURTLE

RUNOAK = os.environ.get("LEXSTORE_TEST_OAK")


@pytest.fixture
def edited(ingested):
    """A store with a change of every kind that KGCL has a command for."""
    store = ingested("cells.obo", CELLS)
    glia = {"id": "T:04", "term": 'the "glia"', "definition": "A helper cell.", "parent": "cell"}
    store.accept([glia | {"narrow_synonyms": "astrocyte"}])
    store.edit("neuron", parents="T:04", label="neurone", definition="It fires.")
    store.accept([{"existing": "T:02", "broad_synonyms": "nerve cell"}], all=True)
    store.edit("lens", obsolete=True)
    store.edit("organ", same_as="cell")
    return store


def test_each_change_is_a_command(edited):
    assert exported(edited, "kgcl").read_text().splitlines() == [
        "create node T:04 'the \"glia\"'",
        "create edge T:04 rdfs:subClassOf T:01",
        "add definition 'A helper cell.' to T:04",
        "create narrow synonym 'astrocyte' for T:04",
        "delete edge T:02 rdfs:subClassOf T:91",
        "create edge T:02 rdfs:subClassOf T:04",
        "rename T:02 from 'neuron' to 'neurone'",
        "change definition of T:02 to 'It fires.'",
        "remove synonym 'nerve cell' for T:02",
        "create broad synonym 'nerve cell' for T:02",
        "remove synonym 'neurone' for T:02",
        "delete edge T:06 rdfs:subClassOf T:07",
        "create exact synonym 'organ' for T:01",
        "delete edge T:03 rdfs:subClassOf T:08",
        "create edge T:03 rdfs:subClassOf T:01",
        "obsolete T:06",
        "obsolete T:07 with replacement T:01",
    ]


@pytest.mark.slow
@pytest.mark.skipif(not RUNOAK, reason="LEXSTORE_TEST_OAK is not set")
def test_the_ontology_access_kit_arrives_at_the_store(edited, tmp_path):
    original, result = saved(tmp_path / "original.obo", CELLS), tmp_path / "result.obo"
    command = [RUNOAK, "-i", f"simpleobo:{original}", "apply", "-o", result, "-O", "obo"]
    command += ["--changes-input", exported(edited, "kgcl"), "--changes-format", "kgcl"]
    subprocess.run(command, check=True, env=os.environ | {"PYSTOW_HOME": str(tmp_path)})
    assert in_file(result) == in_store(edited)


def test_a_store_with_no_change_gives_an_empty_file(ingested):
    assert exported(ingested("cells.obo", CELLS), "kgcl").read_text() == ""


def test_a_thesaurus_has_uris_and_its_own_link(ingested):
    store = ingested("tree.ttl", TURTLE)
    store.edit("forest", parents="wetland")
    assert exported(store, "kgcl").read_text() == (
        "create edge <http://example.org/h#Forest> skos:broader <http://example.org/h#Wetland>\n"
    )


def test_a_warning_says_what_the_language_cannot_hold(ingested, caplog):
    store = ingested("cells.obo", CELLS)
    row = {"existing": "rod", "term": "Bell's rod", "parent": "organ", "example": "a rod"}
    store.accept([row | {"definition": "It sees.", "source": "PMID:1"}])
    assert "to 'Bell\u2019s rod'" in exported(store, "kgcl").read_text("utf-8")
    for what in ("intersection_of", "apostrophes", "examples (1, as in T:05)", "sources"):
        assert what in caplog.records[-1].message


def test_an_ontology_has_subclasses(ingested):
    classes = "<urn:x:a> a owl:Class . <urn:x:b> a owl:Class ."
    store = ingested("tree.ttl", f"@prefix owl: <http://www.w3.org/2002/07/owl#> .\n{classes}")
    store.edit("urn:x:b", parents="urn:x:a")
    assert (
        exported(store, "kgcl").read_text() == "create edge <urn:x:b> rdfs:subClassOf <urn:x:a>\n"
    )
