"""Following links between synsets, each of which may be named in any way that `synset` takes."""

from lexstore.api.base import StoreBase
from lexstore.lexicon import hierarchy
from lexstore.lexicon.entries import entries
from lexstore.lexicon.languages import language_named
from lexstore.lexicon.results import Entry, Link, Named, Reached
from lexstore.tabular.arguments import parse_text


class HierarchyMethods(StoreBase):
    def entries(self, word: str, pos: str | None = None, *, lang: str | None = None) -> list[Entry]:
        """Each sense with its synset, links and hypernym tree: what `lexstore lookup` shows.

        An unknown word raises an error that suggests other spellings.
        """
        return entries(self._db, parse_text(word), pos, language_named(self._db, lang))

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
        names = hierarchy.relations_named(self._db, [relation, *others])
        return hierarchy.closure(self._db, parse_text(synset), names)

    def ancestors(self, synset: Named) -> list[Reached]:
        """Every synset above this one, nearest first."""
        return hierarchy.closure(self._db, parse_text(synset), hierarchy.UPWARD)

    def descendants(self, synset: Named) -> list[Reached]:
        """Every synset below this one, instances included, nearest first."""
        return hierarchy.closure(self._db, parse_text(synset), hierarchy.DOWNWARD)

    def hypernym_paths(self, synset: Named) -> list[list[str]]:
        """Each path from a root down to the synset, as names, shortest first."""
        return hierarchy.hypernym_paths(self._db, parse_text(synset))

    def lowest_common_hypernyms(self, synset1: Named, synset2: Named) -> list[Reached]:
        """The deepest synsets at or above both. `distance` is the sum of the links from each."""
        return hierarchy.lowest_common_hypernyms(self._db, parse_text(synset1), parse_text(synset2))

    def shortest_path(self, synset1: Named, synset2: Named) -> list[str]:
        """The names from one synset up to a common hypernym and down to the other; [] if none."""
        return hierarchy.shortest_path(self._db, parse_text(synset1), parse_text(synset2))
