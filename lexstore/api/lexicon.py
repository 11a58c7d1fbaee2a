"""Lookup, hierarchy and similarity.

Wherever a method takes a synset, it takes an id in any spelling (`dog.n.01`, `dog#n#1`,
`02084071-n`, a sense key), a word that has only one sense, or an earlier result.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase
from lexstore.lexicon import entries, hierarchy, languages, lookup, similarity
from lexstore.lexicon.results import Entry, Found, Link, Named, Reached, Sense, Similarity, Synset
from lexstore.tabular.arguments import parse_text, parse_top

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.tabular.reader import Source


class LexiconMethods(StoreBase):
    def lookup(self, word: str, pos: str | None = None, *, lang: str | None = None) -> list[Sense]:
        """The senses of a word as people type it, or the sense that an id names; [] on a miss.

        >>> store.lookup("Ice-Creams")[0].name
        'ice_cream.n.01'
        """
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

        `pos` and `lang` serve the rows that give none of their own.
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
        words = parse_text(word1), parse_text(word2)
        langs = languages.language_pair(self._db, lang)
        return similarity.similarity(self._db, *words, similarity.measure_named(measure), langs)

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
