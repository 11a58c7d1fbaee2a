"""SQL cannot run the encoder, so an answer that needs a missing vector is an error."""

import pytest
from helpers import rows

from lexstore import LexstoreError
from lexstore.embeddings import encoding

RUN_ENCODE = "Run `lexstore encode`"
RUN_ENCODE_WORDS = "Run `lexstore encode --words`"
NEAREST_WORDS = "from nearest_words('cat', 'minilm', 3)"
NEAREST_SYNSETS = "from nearest_synsets('cat.n.01', 3)"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("select cosine_similarity('cat', 'dog', 'minilm')", RUN_ENCODE_WORDS),
        ("select word_vector('tawny', 'minilm')", RUN_ENCODE_WORDS),
        ("select word_vector(form, 'minilm') from senses", RUN_ENCODE_WORDS),
        ("select word_vector('cat', s) from (values ('minilm')) as t (s)", RUN_ENCODE_WORDS),
        ("with t as (select 'cat' as word) from word_vectors('t', 'minilm')", RUN_ENCODE_WORDS),
        ("from words_near_vector([1.0 for n in range(384)], 'minilm', 3)", RUN_ENCODE_WORDS),
        (f"select count(*) {NEAREST_WORDS}", RUN_ENCODE_WORDS),
        (f"select count(*) {NEAREST_SYNSETS}", RUN_ENCODE),
        ("select synset_cosine('cat.n.01', 'dog.n.01')", RUN_ENCODE),
    ],
)
def test_the_error_names_the_command_that_ends_it(mini, query, message):
    with pytest.raises(LexstoreError, match=message):
        mini.sql(query)
    mini.encode(words="--words" in message)
    assert all(rows(mini, query)[0])


def test_a_word_outside_an_encoded_wordnet_is_null(mini):
    mini.encode(words=True)
    assert rows(mini, "select cosine_similarity('cat', 'labradoodle', 'minilm')") == [(None,)]
    assert rows(mini, "from nearest_words('labradoodle', 'minilm', 3)") == []


def test_after_accepting_only_answers_that_could_change_are_refused(mini):
    mini.encode(words=True)
    unaffected = """
        select
            synset_cosine('cat.n.01', 'dog.n.01'),
            cosine_similarity('cat', 'dog', 'minilm'),
            word_vector('labradoodle', 'minilm')
    """
    before = rows(mini, unaffected)
    # The lemma is known already, so only the definition brings new words.
    mini.accept([{"term": "cat", "definition": "a jazz fan", "parent": "animal.n.01"}], all=True)
    assert rows(mini, unaffected) == before
    for query, message in [
        (NEAREST_SYNSETS, RUN_ENCODE),
        ("select synset_cosine(id, 'dog.n.01') from synsets", RUN_ENCODE),
        (NEAREST_WORDS, RUN_ENCODE_WORDS),
        ("select word_vector('jazz', 'minilm')", RUN_ENCODE_WORDS),
    ]:
        with pytest.raises(LexstoreError, match=message):
            mini.sql(query)
    mini.encode(words=True)
    assert len(rows(mini, NEAREST_SYNSETS)) == len(rows(mini, NEAREST_WORDS)) == 3


def test_an_encoding_that_stopped_before_its_last_word_is_noticed(mini, monkeypatch):
    mini.sql("update synsets set definition = 'zzz' where name = 'cat.n.01'", write=True)
    stages = encoding._encode_in_stages
    monkeypatch.setattr(encoding, "_encode_in_stages", lambda all, label: stages(all[:-1], label))
    encoding.prepare_words(mini._db)
    with pytest.raises(LexstoreError, match=RUN_ENCODE_WORDS):
        mini.sql(NEAREST_WORDS)
