"""Writing the hierarchy as OBO. An ingested OBO file keeps every line, and gains the new ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.export.concepts import source_of
from lexstore.export.statements import INSTANCE_OF, PARENTS, Statement, statements_of
from lexstore.ingest.taxonomies.obo import CONCEPT_KINDS, EXAMPLE_OF_USAGE
from lexstore.ingest.taxonomies.obo_syntax import stanzas
from lexstore.ingest.taxonomies.rdf import term

VALID_ID = re.compile(r"https?://[^\s!{},]+|[A-Za-z]\w*:[\w.-]+")
TEXT_CLAUSES = {
    "skos:definition": 'def: "{}" []',
    "skos:altLabel": 'synonym: "{}" EXACT []',
    "skos:example": f'property_value: {EXAMPLE_OF_USAGE} "{{}}" xsd:string',
    "skos:notation": f'property_value: {term("skos:notation").value} "{{}}" xsd:string',
    "dcterms:subject": f'property_value: {term("dcterms:subject").value} "{{}}" xsd:string',
}


def write_obo(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    concepts = statements_of(connection, only_accepted=source.format == "obo")
    if source.format == "obo":
        source.write_edited(path, _with_additions(source.text(), concepts))
        return

    def obo_id(id: str) -> str:
        return id if VALID_ID.fullmatch(id) else f"{lexicon_id}:{quote(id, safe='')}"

    header = [("format-version", "1.2"), ("data-version", source.version), ("remark", source.name)]
    header += [("remark", source.license), ("ontology", lexicon_id)]
    lines = [f"{tag}: {_plain(text)}" for tag, text in header if text]
    for id, statements in concepts.items():
        lines += _stanza(id, statements, obo_id)
    path.write_text("\n".join([*lines, ""]), "utf-8", newline="\n")


def _with_additions(text: str, concepts: dict[str, list[Statement]]) -> str:
    terms = {part.value("id"): part for part in stanzas("", text) if part.kind in CONCEPT_KINDS}
    after_line: dict[int, list[str]] = defaultdict(list)
    new_stanzas = []
    for id, statements in concepts.items():
        if stanza := terms.get(id):
            last_lines = {each.tag: each.end for each in stanza.clauses}
            for clause in _clauses(statements, _own_id, stanza.kind):
                after_line[last_lines.get(clause.split(":")[0], stanza.end)].append(clause)
            continue
        # A new term joins the namespace of the branch that it is in.
        above = id
        while above in concepts and above not in terms:
            above = next((value for key, value, _ in concepts[above] if key in PARENTS), "")
        namespace = terms[above].value("namespace") if above in terms else ""
        new_stanzas += _stanza(id, statements, _own_id, namespace)
    after_line[max(stanza.end for stanza in terms.values())] += new_stanzas
    lines = enumerate(text.split("\n"), start=1)
    return "\n".join(line for number, old in lines for line in (old, *after_line.get(number, ())))


def _stanza(
    id: str, statements: list[Statement], obo_id: Callable[[str], str], namespace: str = ""
) -> list[str]:
    values = {property: value for property, value, _ in statements}
    kind = "Instance" if INSTANCE_OF in values and "skos:broader" not in values else "Term"
    lines = ["", f"[{kind}]", f"id: {obo_id(id)}"]
    if "skos:prefLabel" in values:
        lines.append(f"name: {_plain(values['skos:prefLabel'])}")
    if namespace:
        lines.append(f"namespace: {_own_id(namespace)}")
    return [*lines, *_clauses(statements, obo_id, kind)]


def _clauses(statements: list[Statement], obo_id: Callable[[str], str], kind: str) -> Iterator[str]:
    parent_tag = "instance_of:" if kind == "Instance" else "is_a:"
    for property, value, target_name in statements:
        if target_name is not None:
            tag = parent_tag if property in PARENTS else f"property_value: {term(property).value}"
            yield f"{tag} {obo_id(value)} ! {_plain(target_name)}"
        elif property in TEXT_CLAUSES:
            yield TEXT_CLAUSES[property].format(_escaped(r'[\\"]', value))


def _own_id(id: str) -> str:
    return _escaped(r"[\\!{} ]", id)


def _plain(text: str) -> str:
    return _escaped(r"[\\!{}]", text)


def _escaped(special: str, text: str) -> str:
    return re.sub(special, r"\\\g<0>", " ".join(text.split()))
