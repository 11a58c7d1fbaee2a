"""Words, synsets, translations and similarity.

Wherever a method takes a synset, it takes an id in any spelling (`dog.n.01`, `dog#n#1`,
`02084071-n`, a sense key), a word that has only one sense, or an earlier result.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, overload

from lexstore.api.base import StoreBase
from lexstore.lexicon import languages, lookup, similarity, words
from lexstore.lexicon.languages import language_named
from lexstore.lexicon.results import (
    Found,
    Named,
    Sense,
    SenseInContext,
    Similarity,
    Synset,
    Translation,
)
from lexstore.tabular.arguments import parse_context, parse_pos, parse_text, parse_top

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.tabular.reader import Source


class LexiconMethods(StoreBase):
    @overload
    def lookup(
        self, word: str, pos: str | None = None, *, lang: str | None = None, context: None = None
    ) -> list[Sense]: ...

    @overload
    def lookup(
        self, word: str, pos: str | None = None, *, lang: str | None = None, context: str
    ) -> list[SenseInContext]: ...

    def lookup(
        self,
        word: str,
        pos: str | None = None,
        *,
        lang: str | None = None,
        context: str | None = None,
    ) -> Sequence[Sense]:
        """The senses of a word in any spelling or inflection, or of an id; [] if it is unknown.

        With the word's sentence as `context`, the senses are ordered by their probability there.

        >>> store.lookup("Ice-Creams")[0].name
        'ice_cream.n.01'
        """
        word, lang = parse_text(word), language_named(self._db, lang)
        senses = lookup.senses(self._db, word, pos, lang)
        if context is None:
            return senses
        from lexstore.lexicon.context import Question, check_language, choose_senses

        check_language(lang)
        question = Question(word, parse_pos(pos), parse_context(context))
        return choose_senses(self._db, [question])[0] if senses else []

    def lookup_batch(
        self,
        source: Source,
        pos: str | None = None,
        *,
        lang: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> pa.Table:
        """One row for each sense of each word of a list, table or file. An unknown word gets one.

        `pos` and `lang` are defaults for the rows that give none. A `context` column orders each
        row's senses as in `lookup`.
        """
        from lexstore.lexicon import batches

        return batches.lookup(self._db, source, pos, lang, columns)

    def base_forms(self, word: str, pos: str | None = None) -> list[str]:
        """The lemmas that a word is a form of, best first.

        >>> store.base_forms("saw", "verb")
        ['saw', 'see']
        """
        return lookup.base_forms(self._db, parse_text(word), pos)

    def best_lemma(self, word: str, pos: str | None = None) -> str | None:
        """The commonest of a word's base forms; None if the word is unknown.

        >>> store.best_lemma("saw")
        'see'
        """
        counts: dict[str, int] = {}
        for sense in lookup.senses(self._db, parse_text(word), pos):
            counts[sense.lemma] = counts.get(sense.lemma, 0) + sense.tag_count
        return max(counts, key=counts.__getitem__, default=None)

    def synonyms(self, word: Named, pos: str | None = None) -> list[str]:
        """The other words of a word's synsets, in the order of its senses."""
        return words.related_words(self._db, parse_text(word), "synonym", pos)

    def antonyms(self, word: Named, pos: str | None = None) -> list[str]:
        """A word's opposites, in the order of its senses."""
        return words.related_words(self._db, parse_text(word), "antonym", pos)

    def derived_forms(
        self, word: Named, pos: str | None = None, *, target_pos: str | None = None
    ) -> list[str]:
        """A word's forms in other parts of speech, or in the one that `target_pos` names.

        >>> store.derived_forms("decide", target_pos="adjective")
        ['decisive']
        """
        return words.related_words(self._db, parse_text(word), "derived", pos, target_pos)

    def suggest(self, word: str, *, top: int = 5) -> list[str]:
        """The words that a misspelling may have meant, likeliest first."""
        return lookup.suggestions(self._db, parse_text(word))[: parse_top(top)]

    def search(self, text: str, pos: str | None = None, *, top: int | None = None) -> list[Found]:
        """The synsets whose definitions have every word of the text, in any inflection."""
        found = lookup.search(self._db, parse_text(text), pos)
        return found[: None if top is None else parse_top(top)]

    def synset(self, synset: Named, *, lang: str | None = None) -> Synset:
        """A synset's words, definition, examples and depths, in `lang` where it is translated."""
        found = lookup.synset(self._db, parse_text(synset))
        return (
            lookup.in_language(self._db, found, language_named(self._db, lang)) if lang else found
        )

    def translate(
        self,
        word: Named,
        from_lang: str | None = None,
        to_lang: str | None = None,
        *,
        pos: str | None = None,
    ) -> list[Translation]:
        """A word's translations into `to_lang`, for each of its senses; [] if it is unknown.

        A language that is not given is the wordnet's own.
        """
        source, target = language_named(self._db, from_lang), language_named(self._db, to_lang)
        return [
            Translation(lemma, sense.synset_id, sense.name, sense.pos, sense.definition)
            for sense in lookup.senses(self._db, parse_text(word), pos, source)
            for lemma in lookup.lemmas(self._db, sense.synset_id, target)
        ]

    def similarity(
        self,
        word1: Named,
        word2: Named,
        measure: str = "wup",
        *,
        lang: str | Sequence[str] | None = None,
    ) -> Similarity:
        """Compare two synsets, or two words by their best pair of senses.

        `lexstore.lexicon.results.Measure` lists the measures. `lang` is the language of both words,
        or a pair of languages.

        >>> store.similarity("dog.n.01", "cat.n.01", "path").score
        0.2
        """
        pair = parse_text(word1), parse_text(word2)
        langs = languages.language_pair(self._db, lang)
        return similarity.similarity(self._db, *pair, similarity.measure_named(measure), langs)

    def similarity_batch(
        self,
        source: Source,
        measure: str | Sequence[str] = "wup",
        *,
        lang: str | Sequence[str] | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> pa.Table:
        """One row for each pair of a list, table or file, and each measure, in input order."""
        from lexstore.lexicon import batches

        return batches.similarity(
            self._db, source, similarity.measures_named(measure), lang, columns
        )
