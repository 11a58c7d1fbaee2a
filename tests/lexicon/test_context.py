"""Choosing a word's sense by its sentence."""

import csv

import pytest
from miniature import synset_id

from lexstore import LexstoreError
from lexstore.db.queries import Queries
from lexstore.lexicon.occurrences import WordFinder

EATEN, HEARD = "I ate a dog in a bun with mustard and sausage.", "The dogs were barking all night."


@pytest.mark.parametrize(
    ("spellings", "context", "written"),
    [
        (["dog"], "Dogged by hotdogs, the Dogs' owner left.", "Dogs"),
        (["dog"], "Two dogs and a dog.", "dog"),
        (["teeth", "tooth"], "A loose tooth.", "tooth"),
        (["run"], "She ran.", "ran"),
        (["ice cream"], "Two ice-creams, please.", "ice creams"),
        (["run up"], "They ran the bill up.", "ran up"),
        (["cafe"], "At the café.", "café"),
        (["cat"], "so " * 500 + "cats " + "on " * 500, "cats"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_word_is_found_in_any_form(shared_mini, spellings, context, written):
    found = WordFinder(Queries(shared_mini._db.read()), {context, *spellings}).find(
        spellings, context
    )
    assert (found.written, found.was_missing) == (written, False)
    assert len(found.passage.split()) <= 81


def test_sql_weighs_counts_and_shared_words(mini):
    rows = mini.sql("from senses_in_context('dogs', 'Sausages served with a drink of food')")
    # Tagged 10 times; and once, with two words in its gloss and one in its hypernym's.
    animal, food = 10.5**0.86, 1.5**0.86 * 3**1.61 * 2**0.71
    assert rows["name"].to_pylist() == ["hot_dog.n.01", "dog.n.01"]
    assert rows["evidence"].to_pylist() == ["sausages, served, food", ""]
    assert rows["probability"][0].as_py() == pytest.approx(food / (animal + food), abs=1e-4)
    verbs = mini.sql("from senses_in_context('saw', 'wood', part_of_speech := 'v')")
    assert verbs.select(["name", "probability"]).to_pylist() == [
        {"name": "see.v.01", "probability": 1}
    ]


def test_sql_takes_a_part_of_speech_by_name_and_refuses_an_unknown_one(shared_mini):
    query = "select name from senses_in_context('saw', 'wood', part_of_speech := '{}')"
    assert shared_mini.sql(query.format("Verb"))["name"].to_pylist() == ["see.v.01"]
    with pytest.raises(LexstoreError, match="no part of speech 'vreb'"):
        shared_mini.sql(query.format("vreb"))


@pytest.mark.slow
def test_the_context_orders_the_senses(mini, caplog):
    eaten, heard = (mini.lookup("dog", context=text) for text in (EATEN, HEARD))
    assert [eaten[0].name, heard[0].name] == ["hot_dog.n.01", "dog.n.01"]
    assert "bun" in eaten[0].evidence
    assert sum(sense.probability for sense in eaten) == pytest.approx(1, abs=1e-3)
    assert mini.lookup("saw", context="We saw the moon with our own eyes.")[0].name == "see.v.01"
    assert mini.lookup("zzz", context=EATEN) == mini.lookup("dog", "verb", context=EATEN) == []
    assert "not in its context" not in caplog.text
    assert mini.lookup("dog", context="sausages, buns and mustard")[0].name == "hot_dog.n.01"
    assert "'dog' is not in its context" in caplog.text


@pytest.mark.slow
def test_a_row_of_a_batch_is_answered_as_it_is_alone(mini):
    asked = [
        ("dog", None, EATEN), ("zzz", None, EATEN), ("saw", "noun", "He saw a saw."),
        ("dog", None, None), ("Dogs", "noun", HEARD), (synset_id("cat.n"), None, "\N{CAT}"),
        ("big dog", None, HEARD), ("dog", None, EATEN),
    ]  # fmt: skip
    rows = [dict(zip(("word", "pos", "context"), each, strict=True)) for each in asked]
    batch = mini.lookup_batch(rows).select(["word", "context", "name", "probability", "evidence"])
    expected = []
    for word, pos, context in asked:
        alone = mini.lookup(word, pos, context=context or "")
        answers = [(s.name, s.probability, s.evidence) for s in alone] or [(None, None, None)]
        expected += [(word, context, *answer) for answer in answers]
    assert [tuple(row.values()) for row in batch.to_pylist()] == expected


@pytest.mark.slow
def test_the_command(mini, run, tmp_path):
    shown = run(mini, "lookup", "dog", "--context", EATEN, "--format", "csv").stdout
    assert next(csv.DictReader(shown.splitlines()))["name"] == "hot_dog.n.01"
    assert "Did you mean" in run(mini, "lookup", "chetah", "--context", EATEN, status=1).stderr
    (words := tmp_path / "words.csv").write_text("word\ndog\n")
    refused = run(mini, "lookup", "--file", words, "--context", EATEN, status=1)
    assert "column called context" in refused.stderr


@pytest.mark.slow
def test_an_accepted_sense_can_be_chosen(mini):
    definition = "a metal clamp that grips a plank on a workbench"
    mini.accept(
        [{"term": "dog", "definition": definition, "synset": "tool", "operation": "attach"}]
    )
    context = "Tighten the dog so that the plank stays clamped to the bench."
    assert mini.lookup("dog", context=context)[0].definition == definition
    assert mini.lookup("dog", context=HEARD)[0].name == "dog.n.01"


@pytest.mark.slow
def test_a_taxonomys_concepts_are_told_apart_by_their_parents(mini, tmp_path):
    (tree := tmp_path / "tree.csv").write_text(
        "id,label,parent\n1,Planets,\n2,Metals,\n3,Mercury,1\n4,Mercury,2\n"
    )
    mini.ingest_taxonomy(tree)
    contexts = ["Mercury orbits closest to the sun.", "The alloy holds lead, tin and mercury."]
    assert [mini.lookup("mercury", context=text)[0].synset_id for text in contexts] == ["3", "4"]


def test_a_context_in_another_language_is_refused(mini, tmp_path):
    (words := tmp_path / "wn-data-ita.tab").write_text(
        "# Words\tita\thttp://example.org\tCC0\n02084071-n\tita:lemma\tcane\n"
    )
    mini.sql("update synsets set ili = 'i46360' where name = 'dog.n.01'", write=True)
    mini.ingest_translations(words)
    with pytest.raises(LexstoreError, match="own language, not in 'it'"):
        mini.lookup("cane", lang="it", context="Il cane abbaia.")
    with pytest.raises(LexstoreError, match="own language"):
        mini.lookup_batch([{"word": "cane", "lang": "ita", "context": "Il cane abbaia."}])


def test_the_semeval_sets_are_answered_as_well_as_the_docs_say(encoded, data):
    rows = encoded.lookup_batch(data / "context" / "senses-in-context.csv").to_pylist()
    firsts = {row["id"]: row for row in reversed(rows)}.values()
    assert sum(str(row["synset_id"]) in row["gold_synsets"] for row in firsts) >= 0.71 * len(firsts)
