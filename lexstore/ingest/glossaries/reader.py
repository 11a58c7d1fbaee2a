"""The one reader of glossaries: any table, TBX, dictd, Wiktionary, SKOS, OWL or OBO."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from lexstore.db.queries import table_of, with_columns
from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries import tbx, wiktionary
from lexstore.ingest.glossaries.dictd import database as dictd
from lexstore.ingest.glossaries.numbered_senses import marked_pos, split_senses
from lexstore.ingest.taxonomies import published
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice, language_name
from lexstore.ingest.taxonomies.skos import BLANK_CONCEPTS
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import note, warn
from lexstore.tabular.documents import XML_ROOTS, xml_root
from lexstore.tabular.grid import Grid, is_filled, texts
from lexstore.tabular.kinds import GLOSSARY, SYNSET, Kind
from lexstore.tabular.language_codes import main_language
from lexstore.tabular.reader import InputTable, Source, read_table
from lexstore.tabular.tagged_columns import plain_key
from lexstore.tabular.values import part_of_speech, tidy

PLACE_KEYS = {*SYNSET.keys, "parents", "parentid", "broader", "sameas"}


def read_glossary(
    source: Source,
    kind: Kind = GLOSSARY,
    columns: Mapping[str, str] | None = None,
    placed_ids: Collection[str] = (),
    language: LanguageChoice = ANY_LANGUAGE,
) -> InputTable:
    """A row for each sense. `kind` is GLOSSARY, or a kind that also has each row's synset.

    A row that names its synset or parent, or whose id is in `placed_ids`, is never split into
    numbered senses, because that placement applies to the row as a whole.
    """
    in_language = replace(kind, language=language.wanted)
    glossary = read_table(source, in_language, columns, partial(convert, language=language))
    if "definition" not in (columns or {}):
        glossary = _with_scope_notes(glossary, language.wanted)
    return _with_senses_apart(glossary, set(placed_ids)) if kind is GLOSSARY else glossary


def convert(name: str, data: bytes, language: LanguageChoice) -> Grid | None:
    """The senses of a file in a published format, or None for any other file."""
    if index := dictd.find_index(name, data):
        return _as_grid(index, dictd.read_dictd(index))
    if (root := xml_root(data)) in tbx.ROOTS:
        _warn_of_other_language(name, language)
        return _as_grid(name, tbx.read_tbx(name, data, language.wanted))
    if wiktionary.is_wiktionary(data):
        return _as_grid(name, wiktionary.read_wiktionary(name, data))
    fixed = replace(language, stored=language.wanted)
    if root in XML_ROOTS or not (tree := published.parse(name, data, fixed)):
        return None
    _warn_of_other_language(name, language)
    if tree.language != language.wanted:
        warn(
            f"{name} has no terms in {language_name(language.wanted)}, so it is read in "
            f"{language_name(tree.language)}."
        )
    if blank := tree.left_out.get(BLANK_CONCEPTS):
        warn(f"{tree.where(blank[0])}: left out concepts that have no URI: {len(blank):,}.")
    obsolete = [replace(each, left_out="that are obsolete") for each in tree.obsolete.values()]
    # An obsolete concept with no label is only a former id of another.
    concepts = [*tree.concepts.values(), *(each for each in obsolete if each.label)]
    return _as_grid(name, concepts, "line" if tree.format == "obo" else "concept")


def _warn_of_other_language(name: str, language: LanguageChoice) -> None:
    asked, stored = language.asked, language.stored
    if asked and stored and main_language(asked) != main_language(stored):
        warn(
            f"{name} is read in {language_name(asked)}, but a term that you accept from it "
            f"counts as {language_name(stored)}, the store's language, and is exported so. "
            "Translate it first, or leave out `lang=`."
        )


def _as_grid(name: str, concepts: Iterable[Concept], unit: str = "line") -> Grid:
    """The concepts as a table. Users cannot fix a published file, so bad entries only warn."""
    rows, lines, lines_by_warning = [], [], defaultdict(list)
    for number, concept in enumerate(concepts, start=1):
        line, definition = concept.line or number, tidy(concept.definition)
        if reason := concept.left_out or _unusable(concept):
            lines_by_warning[f"left out entries {reason}"].append(line)
            continue
        if len(definition) > MAX_DEFINITION_CHARACTERS:
            lines_by_warning["cut definitions to the limit on length"].append(line)
        is_instance = any(parent.is_instance for parent in concept.parents)
        row = {
            "sense_id": concept.id,
            "term": concept.label,
            "pos": concept.pos,
            "definition": definition[:MAX_DEFINITION_CHARACTERS],
            "synonyms": _distinct_synonyms(concept),
            "relation": "instance_hypernym" if is_instance else "",
            "domain": concept.domain,
            "example": tidy(" | ".join(concept.examples)),
            "parent": "; ".join(parent.id for parent in concept.parents),
        }
        rows.append(row)
        lines.append(line)
    for warning, found in lines_by_warning.items():
        warn(f"{name}: {warning}: {len(found):,}. The first is at {unit} {found[0]}.")
    if not rows:
        raise LexstoreError(f"{name} has no terms that can be used. Check the file.")
    header = [key for key in rows[0] if key == "definition" or any(row[key] for row in rows)]
    columns = [pa.array([row[key] or None for row in rows]) for key in header]
    return Grid(name, columns, np.array(lines), unit, header)


def _distinct_synonyms(concept: Concept) -> list[str]:
    synonyms = dict.fromkeys(map(tidy, concept.synonyms))
    return [synonym for synonym in synonyms if synonym not in ("", concept.label)]


def _unusable(concept: Concept) -> str:
    try:
        part_of_speech(concept.pos)
    except ValueError:
        return "that are not nouns, verbs, adjectives or adverbs"
    if max(map(len, [concept.id, concept.label, *concept.synonyms])) > MAX_TERM_CHARACTERS:
        return "with a term past the limit on length"
    return "" if tidy(concept.label) else "with no term"


def _with_scope_notes(glossary: InputTable, language: str) -> InputTable:
    """Use the scope note as the definition of a term that has none, as is common in a thesaurus."""
    for name in glossary.extras.column_names:
        if plain_key(name, language) == "scopenote":
            notes = texts(glossary.extras[name]).to_pylist()
            pairs = zip(glossary.fields["definition"].to_pylist(), notes, strict=True)
            definitions = [own or tidy(scope or "") or None for own, scope in pairs]
            fields = with_columns(glossary.fields, definition=pa.array(definitions, pa.string()))
            return replace(glossary, fields=fields)
    return glossary


def _with_senses_apart(glossary: InputTable, placed_ids: set[str]) -> InputTable:
    """Give each numbered sense its own row. Those of entry 7 get the ids 7_1, 7_2 and so on."""
    is_placed = np.zeros(len(glossary), dtype=bool)
    for name in glossary.extras.column_names:
        if plain_key(name) in PLACE_KEYS:
            is_placed |= is_filled(glossary.extras[name].combine_chunks())
    entries = glossary.fields.select(["sense_id", "pos", "definition"]).to_pydict()
    taken = set(entries["sense_id"])
    rows, senses = [], []
    for row, (entry_id, pos, definition) in enumerate(zip(*entries.values(), strict=True)):
        is_whole = not definition or is_placed[row] or entry_id in placed_ids
        parts = [definition] if is_whole else split_senses(definition)
        rows += [row] * len(parts)
        if len(parts) == 1:
            senses.append((entry_id, pos, definition))
            continue
        for number, part in enumerate(parts, start=1):
            sense_id = f"{entry_id}_{number}"
            while sense_id in taken:
                sense_id += "_"
            taken.add(sense_id)
            senses.append((sense_id, pos or marked_pos(part), part))
    if len(rows) == len(glossary):
        return glossary
    note(f"{glossary.name}: numbered senses were set apart, which makes {len(rows):,} rows.")
    split = table_of(senses, glossary.fields.select(list(entries)).schema)
    fields = with_columns(glossary.fields.take(rows), **{name: split[name] for name in entries})
    extras = glossary.extras.take(rows) if glossary.extras.num_columns else glossary.extras
    return replace(glossary, fields=fields, extras=extras, lines=glossary.lines[rows])
