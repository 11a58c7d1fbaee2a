"""Inflections that WordNet's list of exceptions lacks, and that Morphy therefore misses.

The forms are those of AGID, Kevin Atkinson's Automatically Generated Inflection Database, and of
the National Library of Medicine's SPECIALIST Lexicon.
"""

import pytest
from helpers import rows, saved
from translated import lmf

from lexstore import Store
from lexstore.db.queries import Queries
from lexstore.lexicon.occurrences import WordFinder

FORMS = [
    *[("gutted", "v", "gut"), ("gutting", "v", "gut"), ("sledded", "v", "sled")],
    *[("readied", "v", "ready"), ("partied", "v", "party"), ("bogged down", "v", "bog down")],
    *[("tarmacked", "v", "tarmac"), ("retying", "v", "retie"), ("focusses", "v", "focus")],
    *[("overfed", "v", "overfeed"), ("regrown", "v", "regrow"), ("putting", "v", "putt")],
    *[("achier", "a", "achy"), ("priciest", "a", "pricey"), ("crueller", "a", "cruel")],
    *[("louder", "r", "loud"), ("widest", "r", "wide"), ("easier", "r", "easy")],
    *[("mitoses", "n", "mitosis"), ("afterlives", "n", "afterlife"), ("dittoes", "n", "ditto")],
    *[("compendia", "n", "compendium"), ("chimerae", "n", "chimera"), ("campi", "n", "campus")],
    *[("laypeople", "n", "layperson"), ("ellipses", "n", "ellipse"), ("axes", "n", "axe")],
]


@pytest.mark.parametrize(("form", "pos", "base"), FORMS)
def test_a_form_finds_its_base(wordnet, form, pos, base):
    expected = {sense.synset_id for sense in wordnet.lookup(base, pos) if sense.lemma == base}
    assert expected
    assert expected <= {sense.synset_id for sense in wordnet.lookup(form, pos)}
    assert expected <= set(wordnet.lookup_batch([form], pos)["synset_id"].to_pylist())


@pytest.mark.parametrize(
    ("word", "false_base"),
    [
        *[("putted", "put"), ("runned", "run"), ("dying", "dye"), ("plaied", "play")],
        *[("litter", "lit"), ("forest", "fore"), ("India", "indium"), ("pastes", "pastis")],
        *[("tunes", "Tunis"), ("caves", "cafe"), ("seed", "see")],
    ],
)
def test_a_word_that_only_looks_like_a_form(wordnet, word, false_base):
    assert false_base not in wordnet.base_forms(word)


def test_every_verb_in_y_has_a_past_in_ied(wordnet):
    """But for those whose pasts are "abought", "flew" and "overflew"."""
    query = """
        with pasts as (
            select distinct form as verb, left(form, -1) || 'ied' as word
            from senses
            where pos = 'v' and regexp_full_match(form, '[a-z]+[^aeiou]y')
        )
        select verb, list_contains(list(base), verb)
        from pasts left join spelling_matches('pasts') using (word)
        group by verb
    """
    found = dict(rows(wordnet, query))
    assert len(found) > 250
    assert {verb for verb in found if not found[verb]} == {"aby", "fly", "overfly"}


def test_an_accepted_verb_is_inflected(mini):
    mini.accept([{"term": term, "pos": "v", "parent": "run.v.01"} for term in ("jog", "outrun")])
    assert [mini.base_forms(word) for word in ("jogged", "outran")] == [["jog"], ["outrun"]]


def test_an_unlisted_form_is_found_in_its_sentence(wordnet):
    sentence = "Fire gutted the mill."
    finder = WordFinder(Queries(wordnet._db.read()), {"gut", sentence})
    assert finder.find(["gut"], sentence).written == "gutted"


def test_english_rules_do_not_apply_to_a_wordnet_in_another_language(tmp_path):
    with Store(tmp_path / "it.duckdb") as store:
        store.ingest_wordnet(saved(tmp_path / "it.xml", lmf()))
        # The later rounds are answered from memory.
        for _ in range(30):
            assert [store.base_forms(word) for word in ("cani", "canes")] == [["cane"], []]
