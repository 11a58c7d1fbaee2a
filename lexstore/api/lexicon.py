"""Lookup, hierarchy and similarity.

Wherever a method takes a synset, it takes an id in any spelling (`dog.n.01`, `dog#n#1`,
`02084071-n`, a sense key), a word that has only one sense, or an earlier result.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, overload

from lexstore.api.base import StoreBase
from lexstore.lexicon import entries, hierarchy, languages, lookup, similarity, words
from lexstore.lexicon.results import (
    Entry,
    Found,
    Link,
    Named,
    Reached,
    Sense,
    SenseInContext,
    Similarity,
    Synset,
)
from lexstore.tabular.arguments import parse_text, parse_top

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
        """The senses of a word as people type it, or the sense that an id names; [] on a miss.

        Given the sentence as `context`, the likeliest there comes first, with its probability.

        >>> store.lookup("Ice-Creams")[0].name
        'ice_cream.n.01'
        """
        if context is not None:
            from lexstore.lexicon.context import check_language, senses

            check_language(self._language(lang))
            return senses(self._db, parse_text(word), pos, parse_text(context))
        if lang is None:
            return lookup.senses(self._db, parse_text(word), pos)
        return languages.senses(self._db, parse_text(word), pos, self._language(lang))

    def lookup_batch(
        self,
        source: Source,
        pos: str | None = None,
        *,
        lang: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> pa.Table:
        """One row for each sense of each word of a list, table or file; a miss keeps one row.

        `pos` and `lang` serve the rows that give none of their own. A `context` column orders each
        row's senses as in `lookup`.
        """
        from lexstore.lexicon import batches

        return batches.lookup(self._db, source, pos, lang, columns)

    def entries(self, word: str, pos: str | None = None, *, lang: str | None = None) -> list[Entry]:
        """Each sense with its synset, links and hypernym tree: what `lexstore lookup` shows.

        A miss is an error, which suggests other spellings.
        """
        return entries.entries(self._db, parse_text(word), pos, self._language(lang))

    def base_forms(self, word: str, pos: str | None = None) -> list[str]:
        """The lemmas that a word is a form of, best first.

        >>> store.base_forms("saw", "verb")
        ['saw', 'see']
        """
        return lookup.base_forms(self._db, parse_text(word), pos)

    def best_lemma(self, word: str, pos: str | None = None) -> str | None:
        """The commonest of a word's base forms; None on a miss.

        >>> store.best_lemma("saw")
        'see'
        """
        return words.best_lemma(self._db, parse_text(word), pos)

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
        return lookup.suggestions(self._db, parse_text(word), parse_top(top))

    def search(self, text: str, pos: str | None = None, *, top: int | None = None) -> list[Found]:
        """The synsets whose definitions have every word of the text, in any inflection."""
        found = lookup.search(self._db, parse_text(text), pos)
        return found[: None if top is None else parse_top(top)]

    def synset(self, synset: Named, *, lang: str | None = None) -> Synset:
        """A synset's words, definition, examples and depths, in `lang` as far as it has them."""
        found = lookup.synset(self._db, parse_text(synset))
        return languages.in_language(self._db, found, self._language(lang)) if lang else found

    def related(self, synset: Named, *relations: str) -> list[Link]:
        """The links that leave a synset or its words: those of the named relations, or all."""
        names = hierarchy.relations_named(self._db, relations)
        return hierarchy.links(self._db, parse_text(synset), names)

    def hypernyms(self, synset: Named) -> list[Link]:
        """A synset's parents. The relation of an instance's link is `instance_hypernym`."""
        return hierarchy.links(self._db, parse_text(synset), hierarchy.UPWARD)

    def hyponyms(self, synset: Named) -> list[Link]:
        """A synset's children. The relation of a link to an instance is `instance_hyponym`."""
        return hierarchy.links(self._db, parse_text(synset), hierarchy.DOWNWARD)

    def closure(self, synset: Named, relation: str, *others: str) -> list[Reached]:
        """Every other synset that chains of these relations reach, once, nearest first."""
        relations = hierarchy.relations_named(self._db, [relation, *others])
        return hierarchy.closure(self._db, self._resolve(synset), relations)

    def ancestors(self, synset: Named) -> list[Reached]:
        """Every synset above this one, nearest first."""
        return hierarchy.closure(self._db, self._resolve(synset), hierarchy.UPWARD)

    def descendants(self, synset: Named) -> list[Reached]:
        """Every synset below this one, instances included, nearest first."""
        return hierarchy.closure(self._db, self._resolve(synset), hierarchy.DOWNWARD)

    def hypernym_paths(self, synset: Named) -> list[list[str]]:
        """Each path from a root down to the synset, as names, shortest first."""
        return hierarchy.hypernym_paths(self._db, self._resolve(synset))

    def lowest_common_hypernyms(self, synset1: Named, synset2: Named) -> list[Reached]:
        """The deepest synsets that both are, or are below. `distance` sums the links from both."""
        ids = (self._resolve(synset) for synset in (synset1, synset2))
        return hierarchy.lowest_common_hypernyms(self._db, *ids)

    def shortest_path(self, synset1: Named, synset2: Named) -> list[str]:
        """The names from one synset up to a common hypernym and down to the other; [] if none."""
        return hierarchy.shortest_path(self._db, self._resolve(synset1), self._resolve(synset2))

    def similarity(
        self,
        word1: Named,
        word2: Named,
        measure: str = "wup",
        *,
        lang: str | Sequence[str] | None = None,
    ) -> Similarity:
        """Compare two synsets, or two words by their best pair of senses.

        The measures are path, wup, lch, resnik, jcn, lin and lesk. `lang` is the language of both
        words, or a pair of languages.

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

    def _language(self, code: str | None) -> str | None:
        return languages.language_named(self._db, code)

    def _resolve(self, synset: Named) -> str:
        return lookup.resolve(self._db, parse_text(synset))
