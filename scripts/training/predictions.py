"""Rebuild the language model's predictions about nouns, which ship with `learned`.

The nouns are chosen from the wordnet by how common they are. No evaluation data is read.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax
from wordfreq import zipf_frequency

from lexstore.attributes.learned import predictions
from lexstore.attributes.learned.features import Matrix
from lexstore.attributes.learned.language_model import LanguageModel
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import encode
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.inference import shipped
from lexstore.lexicon.sense_choice import CONCRETE_CATEGORIES, WordSenses, weigh_senses
from lexstore.progress import progress

PROMPT = """Typical features of things.
- banana is yellow
- bicycle has pedals
- kettle can boil
- sailor: sea
- pillow is soft
- goose has feathers
- plum: fruit
- snake can bite
- anvil is heavy
- jumper has sleeves
- bottle: glass
-"""
LAYERS = 24
ENDINGS = (" is", " has", " can", ":")
PARTS_OF_SPEECH_AFTER = ("na", "na", "v", "nva")

SINGLE_NOUNS = 12_000
COMPOUND_NOUNS = 1_000
NOUNS_PER_STEP = 250
WORDS_PER_PROBE = 64
LOWEST_ZIPF = 2.2
NEIGHBOURS = 50
LOWEST_PROBABILITY = 1e-4
LEVELS_PER_NAT = 2

# What makes a word the one that a token begins, as terms of a log weight.
COMMON = 1.5
NEAR_THE_NOUN = 12.0
USED_BY_NEIGHBOURS = 2.0
GRAMMATICAL = 2.0
LOWEST_SHARE = 0.12

NOUNS = """
    select
        form,
        bool_or(sense_number <= 2 and category in (from concrete))::integer
            + bool_or(
                sense_number = 1 and category in ('noun.animal', 'noun.artifact', 'noun.food')
            )::integer / 2
    from senses
    join synsets on id = synset_id
    where senses.pos = 'n' and lemma = form and regexp_full_match(form, '[a-z]{2,}')
        and form not in (select word from stopwords)
    group by form
"""
COMPOUNDS = """
    with bigrams as (
        select unnest(list_transform(tokens[2:], lambda token, i: tokens[i] || ' ' || token))
            as form
        from gloss_words
    ),
    uses as (
        select rtrim(form, 's') as stem, 1 as times from bigrams
        union all
        select rtrim(form, 's'), 3 * tag_count from senses
    )
    select form
    from senses
    join synsets on id = synset_id
    join uses on stem = rtrim(form, 's')
    where lemma = form and regexp_full_match(form, '[a-z]+ [a-z]+') and sense_number = 1
        and category in (from concrete)
        and split_part(form, ' ', 1) not in (select word from stopwords)
    group by form
    order by sum(times) * if(bool_or(category in ('noun.artifact', 'noun.food')), 3, 1) desc, form
"""
WORDS = """
    with spellings as (
        select token as word from gloss_tokens
        union select form from senses
        union select form || 's' from senses where pos = 'n' and not ends_with(form, 's')
    ),
    plain as (from spellings where regexp_full_match(word, '[a-z]{3,}'))
    select word, string_agg(distinct pos, '')
    from word_senses('plain')
    where lemma = base
    group by word
"""


def choose_nouns(queries: Queries) -> list[str]:
    """The commonest nouns, with a head start for things that can be seen and touched."""
    concrete = {"category": sorted(CONCRETE_CATEGORIES)}
    ranked = sorted(
        (-zipf_frequency(noun, "en") - head_start, noun)
        for noun, head_start in queries.rows(NOUNS, concrete=concrete)
    )
    compounds = queries.column(COMPOUNDS, concrete=concrete)
    return [noun for _, noun in ranked[:SINGLE_NOUNS]] + compounds[:COMPOUND_NOUNS]


class Completer:
    """Turns the model's odds on the next token into odds on the next word.

    After "cat has", the token "whisk" begins "whiskers", not "whiskey". A token's probability is
    shared among the words that it begins, by how well each suits the noun.
    """

    def __init__(self, db: Database, model: LanguageModel) -> None:
        queries = Queries(db.read())
        stopwords = set(queries.column("select word from stopwords"))
        parts = dict(queries.rows(WORDS)) | dict.fromkeys(stopwords, "nva")
        zipfs = {word: zipf_frequency(word, "en") for word in parts}
        common = (word for word in parts if zipfs[word] >= LOWEST_ZIPF)
        self.words = sorted(common, key=lambda word: (-zipfs[word], word))
        self._is_stopword = np.array([word in stopwords for word in self.words])
        self._vectors = encode(self.words)
        self._priors = np.array(
            [
                [COMMON * zipfs[w] + GRAMMATICAL * bool({*parts[w]} & {*fit}) for w in self.words]
                for fit in PARTS_OF_SPEECH_AFTER
            ],
            np.float32,
        )
        tokens = model.tokenizer([f" {word}" for word in self.words]).input_ids
        firsts, self._token_of = np.unique([ids[0] for ids in tokens], return_inverse=True)
        self._token_vectors = model.network.embed_tokens.weight.detach()[firsts].float().numpy()
        self._synsets = load_synset_vectors(db, "n")
        column_of = {word: column for column, word in enumerate(self.words)}
        self._gloss_columns = {
            synset_id: [column_of[word] for word in words if word in column_of]
            for synset_id, words in queries.rows("select synset_id, tokens from gloss_words")
        }

    def log_probabilities(self, nouns: Sequence[WordSenses], states: Matrix) -> Iterable[Matrix]:
        """For each noun, a row for each probe and a column for each word."""
        vectors = np.array([noun.vector for noun in nouns])
        neighbours, _ = self._synsets.nearest(vectors, NEIGHBOURS)
        logits = states.reshape(-1, states.shape[-1]) @ self._token_vectors.T
        by_noun = log_softmax(logits, axis=1).reshape(len(nouns), len(ENDINGS), -1)
        for tokens, cosines, rows in zip(
            by_noun, vectors @ self._vectors.T, neighbours, strict=True
        ):
            fits = self._priors + NEAR_THE_NOUN * cosines + USED_BY_NEIGHBOURS * self._uses(rows)
            weights = np.exp(fits)
            totals = np.array([np.bincount(self._token_of, row) for row in weights], np.float32)
            shares = weights / totals[:, self._token_of]
            is_kept = (shares >= LOWEST_SHARE) & ~self._is_stopword
            yield tokens[:, self._token_of] + np.log(shares) - np.where(is_kept, 0, np.inf)

    def _uses(self, rows: NDArray[np.intp]) -> Matrix:
        columns = [column for row in rows for column in self._gloss_columns[self._synsets.ids[row]]]
        return np.log1p(np.bincount(columns, minlength=len(self.words)), dtype=np.float32)


def likeliest(log_probabilities: Matrix) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """Each probe's likeliest columns in ascending order, and their levels."""
    columns = np.sort(np.argpartition(-log_probabilities, WORDS_PER_PROBE)[:, :WORDS_PER_PROBE])
    nats = np.take_along_axis(log_probabilities, columns, 1) - np.log(LOWEST_PROBABILITY)
    return columns, np.rint(LEVELS_PER_NAT * nats).clip(0).astype(np.uint8)


def save(
    nouns: list[str], words: list[str], columns: NDArray[np.intp], levels: NDArray[np.uint8]
) -> None:
    used, columns = np.unique(columns, return_inverse=True)
    probes = range(len(ENDINGS))
    totals = [np.bincount(columns[:, p].ravel(), levels[:, p].ravel(), len(used)) for p in probes]
    np.savez_compressed(
        shipped(predictions.FILE),
        nouns=np.array(nouns, "S"),
        words=np.array(words, "S")[used],
        steps=np.diff(columns, prepend=0).astype(np.uint16),
        levels=levels,
        usual_levels=np.array(totals, np.float32) / len(nouns),
    )


def rebuild(db: Database) -> None:
    model = LanguageModel(PROMPT, LAYERS)
    nouns, completer = choose_nouns(Queries(db.read())), Completer(db, model)
    weighed = weigh_senses(db, nouns)
    with progress("Asking the language model", len(nouns) * len(ENDINGS)) as advance:
        texts = [f" {noun}" for noun in nouns]
        states = np.stack([model.states(texts, ending, advance) for ending in ENDINGS], axis=1)
    lists: list[tuple[NDArray[np.intp], NDArray[np.uint8]]] = []
    for start in range(0, len(nouns), NOUNS_PER_STEP):
        step = slice(start, start + NOUNS_PER_STEP)
        concepts = [weighed[noun].as_noun() for noun in nouns[step]]
        odds = completer.log_probabilities(concepts, states[step])
        lists += map(likeliest, odds)
    save(nouns, completer.words, *map(np.array, zip(*lists, strict=True)))
