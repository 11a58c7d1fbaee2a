"""URIs for the ids of a hierarchy that did not come as RDF."""

import re
from dataclasses import replace
from urllib.parse import quote

from lexstore.export.concepts import HierarchySource
from lexstore.ingest.taxonomies import obo, obo_syntax, rdf
from lexstore.ingest.taxonomies.concepts import Concept

VALID_URI = re.compile(r"""(https?|urn):[^\s<>"{}|\\^`]+""")


class UriMaker:
    def __init__(self, source: HierarchySource, lexicon_id: str) -> None:
        self.namespace = f"urn:{lexicon_id}:"
        self._has_uris = source.format.removeprefix(rdf.OWL_FORMAT) in rdf.SYNTAXES
        self._idspaces = None
        if source.format == "obo":
            self._idspaces = obo.idspaces(next(obo_syntax.stanzas(source.name, source.text())))
        self._made: dict[str, str] = {}

    def of(self, id: str) -> str:
        if id not in self._made:
            self._made[id] = self._make(id)
        return self._made[id]

    def converted(self, concept: Concept) -> Concept:
        """The same concept, with a URI for each id in it."""
        annotations = dict(concept.annotations)
        if "domain_id" in annotations:
            annotations["domain_id"] = self.of(annotations["domain_id"])
        return replace(
            concept,
            id=self.of(concept.id),
            parents=[parent._replace(id=self.of(parent.id)) for parent in concept.parents],
            replaced_by=list(map(self.of, concept.replaced_by)),
            annotations=annotations,
        )

    def _make(self, id: str) -> str:
        if self._has_uris and ":" in id:
            return id
        uri = id if self._idspaces is None else obo.uri_of(id, self._idspaces) or id
        return uri if VALID_URI.fullmatch(uri) else self.namespace + quote(id, safe="")
