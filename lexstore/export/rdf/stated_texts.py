"""The statements that give a concept a text: directly, or through a SKOS-XL label or a note."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from lexstore.export.rdf.edit import GraphEdit
from lexstore.export.rdf.habits import Habits
from lexstore.export.rdf.triples import TYPE, Literal, Triple
from lexstore.ingest.taxonomies.rdf import HOLDS_TEXT, PREFIXES, local_name, plain_text, uri
from lexstore.ingest.taxonomies.rdf_properties import Properties, uris

SKOS_LABELS = uris("skos:prefLabel", "skos:altLabel", "skos:hiddenLabel")
LABEL_LINKS = uris("skosxl:prefLabel", "skosxl:altLabel", "skosxl:hiddenLabel")


class Stated(NamedTuple):
    """A text of the file. `holder` is `link`, unless that leads to a resource with the text."""

    tag: str
    text: str
    link: Triple
    holder: Triple

    @property
    def plain_predicate(self) -> str:
        return self.link.predicate.replace(PREFIXES["skosxl"], PREFIXES["skos"])


class StatedTexts:
    def __init__(self, edit: GraphEdit, habits: Habits, id: str, is_new: bool = False) -> None:
        """A concept that `is_new` has no statements to look for."""
        self._edit = edit
        self._habits = habits
        self._id = id
        self._is_new = is_new

    def stated(self, predicates: Iterable[str]) -> list[Stated]:
        if self._is_new:
            return []
        found = []
        for link in self._edit.about(self._id, set(predicates)):
            is_direct = isinstance(link.object, Literal)
            for holder in [link] if is_direct else self._edit.about(link.object, uris(*HOLDS_TEXT)):
                if isinstance(holder.object, Literal):
                    text, tag, datatype = holder.object
                    found.append(Stated(tag, plain_text(text, datatype), link, holder))
        return [each for each in found if each.text]

    def labels(self, properties: Properties) -> list[Stated]:
        """Those of the first group of properties that the concept has, as only they are read."""
        return next(filter(None, map(self.stated, properties.labels)), [])

    def label_predicates(self, properties: Properties) -> list[str]:
        """Those for a further label. One in another group would hide the others, or be hidden."""
        own = list(dict.fromkeys(each.plain_predicate for each in self.labels(properties)))
        usual = self._habits.labels
        return own if own and set(own).isdisjoint(usual) else usual

    def add(self, predicate: str, literal: Literal) -> None:
        edit, habits = self._edit, self._habits
        is_resource = habits.has_label_resources and predicate in SKOS_LABELS
        if habits.has_plain_labels or not is_resource:
            edit.add(self._id, predicate, literal)
        if is_resource:
            stem = f"{self._id}-label-{quote(literal.text, safe='')}"
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            label = next(name for name in names if not edit.about(name))
            edit.add(self._id, PREFIXES["skosxl"] + local_name(predicate), label)
            edit.add(label, TYPE, uri("skosxl:Label"))
            edit.add(label, "skosxl:literalForm", literal)

    def replace(self, stated: Stated, text: str, keep_annotations: bool = False) -> None:
        literal = Literal(self._habits.text(stated.link.predicate, text).text, stated.tag)
        if stated.holder is stated.link or not self._is_shared(stated):
            self._edit.replace(stated.holder, literal, keep_annotations)
        else:
            self.remove(stated)
            self.add(stated.plain_predicate, literal)

    def remove(self, stated: Stated) -> None:
        self._edit.remove(stated.link)
        if stated.holder is not stated.link and not self._edit.mentions(stated.link.object):
            self._edit.remove_description(stated.link.object)

    def _is_shared(self, stated: Stated) -> bool:
        """Whether another concept has the same SKOS-XL label, or the same note."""
        links = self._edit.mentions(stated.link.object, [stated.link.predicate, *LABEL_LINKS])
        return any(link.subject != self._id for link in links)
