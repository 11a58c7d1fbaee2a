"""A taxonomy's working language, and its words in the others."""

import pytest
import rdflib

from lexstore import LexstoreError, Store

PREFIXES = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
"""
THESAURUS = f"""{PREFIXES}
:n1 a skos:Concept ; skos:prefLabel "Informatik"@de, "Computer Science"@en, "informática"@pt-BR ;
    skos:definition "Die Lehre vom Rechnen."@de, "The study of computing."@en .
:n2 a skos:Concept ; skos:prefLabel "Bioinformatik"@de, "Bioinformatics"@en ; skos:broader :n1 ;
    skos:altLabel "Netze"@de, "biocomputing"@en .
:n3 a skos:Concept ; skos:prefLabel "Netze"@de, "Networks"@en, "أنظمة"@ar ; skos:broader :n1 .
"""
N1, N2, N3 = (f"http://example.org/n{number}" for number in (1, 2, 3))
TERMBASE = """<tbx><text><body><conceptEntry id="c1">
<langSec xml:lang="en"><termSec><term>compiler</term></termSec></langSec>
<langSec xml:lang="de-DE"><descrip type="definition">Ein Programm.</descrip>
<termSec><term>Übersetzer</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""
NEW_ROW = {
    "term": "Robotics",
    "parent": N1,
    "prefLabel@de": "Robotik",
    "altLabel@de": "Robotertechnik; Roboterkunde",
    "definition@de": "Die Lehre von den Robotern.",
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="tree.ttl"):
        (tmp_path / name).write_text(content, "utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "tree.duckdb") as store:
        yield store


@pytest.fixture
def english(store, saved):
    store.ingest_taxonomy(saved(THESAURUS))
    return store


@pytest.fixture
def german(store, saved):
    store.ingest_taxonomy(saved(THESAURUS), lang="de")
    return store


def rows(store, query):
    return [tuple(row.values()) for row in store.sql(query).to_pylist()]


def names(store, word, lang=None):
    return [sense.name for sense in store.lookup(word, lang=lang)]


def words(store, concept, lang):
    return store.synset(concept, lang=lang).lemmas


def test_other_languages_are_found(english):
    assert names(english, "netze", "deu") == ["Networks", "Bioinformatics"]
    assert names(english, "informática", "pt") == ["Computer Science"]
    assert names(english, "انظمة", "ar") == ["Networks"]
    assert names(english, "Informatik") == []
    assert english.synset(N1, lang="de").definition == "Die Lehre vom Rechnen."
    assert english.similarity("Informatik", "Networks", "path", lang="de,en").score == 0.5
    assert rows(english, "select name from lookup_in('Netze', 'de')") == [
        ("Networks",),
        ("Bioinformatics",),
    ]
    assert rows(english, "select translation from translate_word('biocomputing', 'en', 'de')") == [
        ("Bioinformatik",),
        ("Netze",),
    ]
    assert rows(english, "select lemma from words_in('ar')") == [("أنظمة",)]
    assert rows(english, "select lang, synset_id from translated_texts") == [("de", N1)]
    assert names(english, "network") == ["Networks"]


def test_a_chosen_language_stays_and_has_no_english_suffix_rules(german, saved, caplog):
    german.accept([{"term": "Autos", "parent": "Informatik"}])
    german.ingest_taxonomy(saved(THESAURUS))
    assert "The working language is de." in caplog.text
    assert names(german, "Autos") == ["Autos"]
    assert names(german, "Auto") == names(german, "Informatiks") == []
    assert names(german, "networks", "en") == ["Netze"]


def test_the_commonest_language_is_taken_where_few_labels_are_english(store, saved):
    concepts = """
        :a a skos:Concept ; skos:prefLabel "eau"@fr, "water"@en, "Wasser"@de .
        :b skos:broader :a ; skos:prefLabel "mer"@fr, "Meer"@de .
        :c skos:broader :a ; skos:prefLabel "lac"@fr-CA ."""
    store.ingest_taxonomy(saved(PREFIXES + concepts))
    assert rows(store, "select name from synsets order by id") == [("eau",), ("mer",), ("lac",)]


@pytest.mark.parametrize(
    ("lang", "message"),
    [("fr", "no terms in fr.*: ar, de, en, pt"), ("German", "not a language code")],
)
def test_a_language_that_the_file_lacks_is_refused(store, saved, lang, message):
    with pytest.raises(LexstoreError, match=message):
        store.ingest_taxonomy(saved(THESAURUS), lang=lang)
    assert not store.path.exists()


def test_the_language_changes_only_without_unpublished_texts(english, saved):
    english.accept([NEW_ROW])
    with pytest.raises(LexstoreError, match="changes in English"):
        english.ingest_taxonomy(saved(THESAURUS), lang="de")
    english.undo()
    english.ingest_taxonomy(saved(THESAURUS), lang="de")
    assert english.synset(N1).name == "Informatik"


def test_a_table_has_a_column_for_each_language(store, saved):
    table = saved(
        "id,prefLabel@fr,prefLabel@de,altLabel@fr,definition@fr,parent\n"
        "w,eau,Wasser,flotte; onde,Un liquide qui est très commun.,\n"
        "m,,Meer,,,w\n",
        "tree.csv",
    )
    store.ingest_taxonomy(table)
    assert rows(store, "select own_language()") == [("de",)]
    assert words(store, "Wasser", "fr") == ("eau", "flotte", "onde")
    assert store.synset("Wasser", lang="fr").definition == "Un liquide qui est très commun."


def test_a_file_without_tags_is_in_the_language_that_is_given(store, saved, tmp_path):
    store.ingest_taxonomy(saved("term,parent\nAutos,\nBusse,Autos\n", "tree.csv"), lang="de")
    assert names(store, "Auto") == []
    store.export(tmp_path / "out", only="lmf")
    (exported,) = (tmp_path / "out").glob("*.xml*")
    with Store(tmp_path / "again.duckdb") as again:
        again.ingest_wordnet(exported)
        assert rows(again, "select own_language()") == [("de",)]


def test_a_new_row_brings_its_translations(english):
    english.accept([NEW_ROW])
    assert words(english, "Robotics", "de") == ("Robotik", "Robotertechnik", "Roboterkunde")
    assert english.accept([NEW_ROW])["change"].to_pylist() == ["unchanged"]

    english.accept(
        [{"term": "Robotics", "parent": N1, "term@de": "Roboterkunde", "term@pt": "robótica"}]
    )
    assert words(english, "Robotics", "de") == ("Roboterkunde", "Robotertechnik")
    assert names(english, "robótica", "pt-BR") == ["Robotics"]
    english.undo()
    assert words(english, "Robotics", "de") == ("Robotik", "Robotertechnik", "Roboterkunde")
    english.undo()
    assert names(english, "Robotik", "de") == []


def test_an_existing_concept_is_translated(english):
    row = {"existing": N3, "prefLabel@de": "Netzwerke", "prefLabel@fr": "réseaux", "term@ar": ""}
    english.accept([row])
    assert rows(english, "select kind, qualifier, old_value, new_value from changes") == [
        ("translate", "label@de", "Netze", "Netzwerke"),
        ("translate", "label@fr", None, "réseaux"),
    ]
    assert names(english, "Netze", "de") == ["Bioinformatics"]
    assert names(english, "réseaux", "fr") == ["Networks"]
    assert english.accept([row])["change"].to_pylist() == ["unchanged"]


def test_merged_words_are_synonyms_in_their_languages(english):
    english.edit(N2, same_as=N1)
    assert words(english, N1, "de") == ("Informatik", "Bioinformatik", "Netze")
    english.undo()
    row = {"term": "Informatics", "same_as": N1, "term@de": "EDV"}
    english.accept([row])
    assert words(english, N1, "de") == ("Informatik", "EDV")
    english.accept([row | {"accept": "no"}])
    assert words(english, N1, "de") == ("Informatik",)


def test_a_later_release_publishes_replays_or_holds_a_translation(english, saved):
    labels = {N1: "Rechnerkunde", N2: "Bio-IT", N3: "Netzwerke"}
    english.accept([{"existing": id, "term@de": label} for id, label in labels.items()])
    later = THESAURUS.replace('"Informatik"', '"Rechnerkunde"').replace(
        'prefLabel "Netze"', 'prefLabel "Rechnernetze"'
    )
    english.ingest_taxonomy(saved(later))
    statuses = dict(rows(english, "select synset_id, status from changes"))
    assert statuses == {N1: "published", N2: "applied", N3: "waiting"}
    assert [words(english, id, "de")[0] for id in labels] == [
        "Rechnerkunde",
        "Bio-IT",
        "Rechnernetze",
    ]


@pytest.mark.parametrize("through", ["sheet", "run"])
def test_translations_come_through_place(german, through):
    glossary = [
        {
            "prefLabel@en": "Neural Networks",
            "prefLabel@de": "Neuronale Netze",
            "definition@en": "Networks that are made of artificial neurons.",
        }
    ]
    sheet = german.place_batch(glossary, system="random")
    assert sheet["term"].to_pylist() == ["Neuronale Netze"]
    german.accept(sheet, all=True) if through == "sheet" else german.accept(run=1, all=True)
    (sense,) = german.lookup("neural networks", lang="en")
    assert "Neuronale Netze" in german.synset(sense.synset_id).lemmas


def changed_texts(path, original):
    """The texts that an export adds and removes, each as property, text and tag."""
    old, new = rdflib.Graph().parse(data=original), rdflib.Graph().parse(path)

    def texts(graph):
        literals = [(p, o) for _, p, o in graph if getattr(o, "language", None)]
        return {(p.split("#")[-1], str(o), o.language) for p, o in literals}

    return texts(new - old), texts(old - new)


def test_changes_are_exported_each_in_its_language_and_published(store, saved, tmp_path):
    original = THESAURUS + ':n4 skos:broader :n1 ; skos:prefLabel "Compilers"@en .'
    store.ingest_taxonomy(saved(original), lang="de")
    store.accept([{"term": "Künstliche Intelligenz", "parent": N1, "prefLabel@pt": "IA"}])
    store.accept([{"existing": N2, "prefLabel@en": "biocomputing", "altLabel@fr": "bio-info"}])
    store.accept([{"existing": N1, "definition@de": "Rechnen.", "definition@en": "Computing."}])
    store.edit("Compilers", label="Übersetzer")
    store.export(tmp_path / "out", only="skos")

    added, removed = changed_texts(tmp_path / "out/taxonomy.ttl", original)
    assert added == {
        ("prefLabel", "Künstliche Intelligenz", "de"),
        ("prefLabel", "IA", "pt-BR"),
        ("prefLabel", "biocomputing", "en"),
        ("altLabel", "bio-info", "fr"),
        ("definition", "Rechnen.", "de"),
        ("definition", "Computing.", "en"),
        ("prefLabel", "Übersetzer", "de"),
    }
    assert removed == {
        ("prefLabel", "Bioinformatics", "en"),
        ("altLabel", "biocomputing", "en"),
        ("definition", "Die Lehre vom Rechnen.", "de"),
        ("definition", "The study of computing.", "en"),
    }
    store.ingest_taxonomy(tmp_path / "out/taxonomy.ttl")
    assert rows(store, "select distinct status from changes") == [("published",)]


def test_a_class_that_goes_by_its_name_keeps_it_when_translated(store, saved, tmp_path):
    ontology = """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <http://example.org/Bog> rdfs:subClassOf <http://example.org/Land> .
        <http://example.org/Land> a rdfs:Class ; rdfs:label "dry land"@en-GB ."""
    store.ingest_taxonomy(saved(ontology))
    store.accept([{"existing": "Bog", "label@de": "Moor"}])
    store.export(tmp_path / "out", only="owl")
    added, _ = changed_texts(tmp_path / "out/taxonomy.ttl", ontology)
    assert added == {("label", "Bog", "en-GB"), ("label", "Moor", "de")}


def test_a_table_is_converted_with_its_languages(store, saved, tmp_path):
    store.ingest_taxonomy(saved("term,term@en,parent\nWasser,water,\n", "tree.csv"), lang="de")
    store.export(tmp_path / "out", only="skos")
    added, _ = changed_texts(tmp_path / "out/taxonomy.ttl", "")
    assert added == {("prefLabel", "Wasser", "de"), ("prefLabel", "water", "en")}


def test_a_new_row_needs_a_term_in_the_working_language(german):
    with pytest.raises(LexstoreError, match="term@de"):
        german.accept([{"prefLabel@en": "Robotics", "parent": N1}])


def test_a_glossary_is_read_in_the_stores_language(german, saved):
    termbase = saved(TERMBASE, "terms.tbx")
    german.ingest_dictionary(termbase, "a")
    german.ingest_dictionary(termbase, "b", lang="en")
    german.ingest_dictionary(saved(THESAURUS), "c")
    firsts = "select term, definition from dictionary_senses where position = 1 order by dictionary"
    assert rows(german, firsts) == [
        ("Übersetzer", "Ein Programm."),
        ("compiler", None),
        ("Informatik", "Die Lehre vom Rechnen."),
    ]
    with pytest.raises(LexstoreError, match=r"no terms in fr.*: de, en"):
        german.place_batch(termbase, lang="fr")


def test_a_label_in_another_language_is_told_from_an_unknown_one(english):
    with pytest.raises(LexstoreError, match=r"Write Computer Science \(from de\)"):
        english.accept([{"term": "Robotics", "parent": "Informatik"}])
    with pytest.raises(LexstoreError, match=r"Write Computer Science \(from de\)"):
        english.synset("informatik")


def test_terms_read_in_another_language_than_the_stores_get_a_warning(store, saved, caplog):
    store.ingest_taxonomy(saved(THESAURUS), lang="de")
    store.ingest_dictionary(saved(TERMBASE, "terms.tbx"), name="german", lang="de-DE")
    assert "counts as" not in caplog.text
    store.ingest_dictionary(saved(TERMBASE, "terms.tbx"), name="english", lang="en")
    assert "is read in English, but a term that you accept from it counts as de" in caplog.text


def test_a_termbase_is_no_taxonomy(store, saved):
    with pytest.raises(LexstoreError, match=r"a TBX termbase.*ingest_dictionary"):
        store.ingest_taxonomy(saved(TERMBASE, "terms.tbx"))
