"""Writing the hierarchy as OBO. An ingested OBO file keeps every line, and gains the new ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.export.concepts import ExportedConcept, HierarchySource, concepts_of, source_of
from lexstore.ingest.taxonomies.obo import EXAMPLE_OF_USAGE, stanzas
from lexstore.ingest.taxonomies.skos import term

PROPERTIES = {"domain_topic": term("dcterms:subject").value, "similar": term("skos:related").value}
VALID_ID = re.compile(r"https?://[^\s!{},]+|[A-Za-z]\w*:[\w.-]+")


def write_obo(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    if source.format == "obo":
        source.write_edited(path, _with_additions(source, concepts_of(connection, True)))
        return

    def obo_id(id: str) -> str:
        return id if VALID_ID.fullmatch(id) else f"{lexicon_id}:{quote(id, safe='')}"

    lines = ["format-version: 1.2"]
    lines += [f"data-version: {_plain(source.version)}"] * bool(source.version)
    lines += [f"remark: {_plain(text)}" for text in (source.name, source.license) if text]
    lines += [f"ontology: {lexicon_id}"]
    for concept in concepts_of(connection, False):
        lines += _stanza(concept, obo_id)
    path.write_text("\n".join([*lines, ""]), "utf-8", newline="\n")


def _with_additions(source: HierarchySource, concepts: list[ExportedConcept]) -> str:
    text = source.text()
    parts = stanzas(source.name, text)
    terms = {part.value("id"): part for part in parts if part.kind in ("Term", "Instance")}
    namespaces = {id: stanza.value("namespace") for id, stanza in terms.items()}
    last_term_line = max(stanza.clauses[-1][2] for stanza in terms.values())
    after: dict[int, list[str]] = defaultdict(list)
    parents = {concept.id: concept.links[0][1] for concept in concepts if concept.links}
    for concept in concepts:
        if stanza := terms.get(concept.id):
            for line in _clauses(concept, _own_id, stanza.kind):
                alike = [clause for clause in stanza.clauses if line.startswith(f"{clause[0]}:")]
                after[(alike or stanza.clauses)[-1][2]].append(line)
    for concept in (concept for concept in concepts if concept.id not in terms):
        # A new term joins the namespace of the branch that it is in.
        above = concept.id
        while above not in namespaces and above in parents:
            above = parents[above]
        after[last_term_line] += _stanza(concept, _own_id, namespaces.get(above, ""))
    lines = enumerate(text.split("\n"), start=1)
    return "\n".join(line for number, old in lines for line in (old, *after.get(number, ())))


def _stanza(
    concept: ExportedConcept, obo_id: Callable[[str], str], namespace: str = ""
) -> list[str]:
    relations = {relation for relation, _, _ in concept.links}
    kind = (
        "Instance" if "instance_hypernym" in relations and "hypernym" not in relations else "Term"
    )
    lines = ["", f"[{kind}]", f"id: {obo_id(concept.id)}"]
    lines += [f"name: {_plain(label)}" for label in concept.labels[: concept.is_new]]
    lines += [f"namespace: {_own_id(namespace)}"] * bool(namespace)
    return [*lines, *_clauses(concept, obo_id, kind)]


def _clauses(concept: ExportedConcept, obo_id: Callable[[str], str], kind: str) -> Iterator[str]:
    if concept.definition:
        yield f"def: {_quoted(concept.definition)} []"
    for synonym in concept.labels[concept.is_new :]:
        yield f"synonym: {_quoted(synonym)} EXACT []"
    for relation, target, name in concept.links:
        if relation in PROPERTIES:
            clause = f"property_value: {PROPERTIES[relation]}"
        else:
            clause = "instance_of:" if kind == "Instance" else "is_a:"
        yield f"{clause} {obo_id(target)} ! {_plain(name)}"
    for property, text in concept.notes:
        name = EXAMPLE_OF_USAGE if property == "skos:example" else term(property).value
        yield f"property_value: {name} {_quoted(text)} xsd:string"


def _own_id(id: str) -> str:
    return _plain(id).replace(" ", "\\ ")


def _plain(text: str) -> str:
    return re.sub(r"[\\!{}]", r"\\\g<0>", " ".join(text.split()))


def _quoted(text: str) -> str:
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", " ".join(text.split())) + '"'
