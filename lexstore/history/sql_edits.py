"""Taking edits that were made in SQL into the log, so that exports and later releases keep them.

In a wordnet such an edit becomes part of the release, as a wordnet is exported from its tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from duckdb import DuckDBPyConnection

from lexstore.db.changes import REVISION, hash_of, wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.history import log
from lexstore.history.change import form_of, forms_of, is_live
from lexstore.history.editor import Editor
from lexstore.history.records import concepts_in_tables, current_concepts, is_taxonomy
from lexstore.history.structure import describe_cycle, find_faults, labels_of
from lexstore.history.tables import mark_as_logged, write_concepts, write_records
from lexstore.ingest.taxonomies.concepts import Concept

HAS_UNLOGGED_EDITS = f"from store_state where logged_revision is distinct from {REVISION}"
NOT_EXPORTED = (
    *("wordnet", "taxonomy_source", "wordnet_details"),
    *("sense_relations", "verb_frames", "inflections"),
    "(select id, pos, category, ili from synsets where concat(pos, category, ili) <> 'n')",
    "(from senses where tag_count <> 0)",
    "(from relations where not regexp_matches(relation, '^(instance_)?(hypernym|hyponym)$'))",
)
NOT_EXPORTED_REFUSAL = (
    "an export could not keep this edit. In a taxonomy, edit senses.lemma, "
    "synsets.definition, examples or the hypernym rows of relations, or use `Store.edit()`."
)
EDITED_SYNSETS = (
    "(from synsets semi join original_synsets using (id))",
    "(from senses semi join original_synsets on id = synset_id)",
)
EDITED_SYNSETS_REFUSAL = (
    "a synset that was relabelled or redefined changes only through "
    "`Store.edit()` and `Store.undo()`."
)
UNSOUND_ROWS = {
    "a concept would have no label. Give it one in senses, or delete its synset.": (
        "(select id from synsets anti join senses on id = synset_id)",
        "(select synset_id from senses where trim(lemma) = '')",
    ),
    "a link would lead to no concept. Write a synset's id in target_id.": (
        """(
            select target_id from relations
            except select id from synsets
            except select id from current_concepts where not is_obsolete
        )""",
    ),
}
ALL_IDS = """
    select id from synsets
    union select id from release_concepts
    union select synset_id from change_log where status = 'applied'
"""


def has_unlogged_edits(connection: DuckDBPyConnection) -> bool:
    """Whether anything but the log may have changed the tables: SQL, or an upgrade."""
    return first_row(connection, HAS_UNLOGGED_EDITS) is not None


def log_edits_if_any(db: Database) -> None:
    """To be called before planning on a read-only connection."""
    if has_unlogged_edits(db.read()) and is_taxonomy(db.read()):
        with db.write() as connection:
            log_edits(connection)


def log_edits(connection: DuckDBPyConnection) -> bool:
    """Make the log account for the tables. Return whether that took any change."""
    if not has_unlogged_edits(connection):
        return False
    logged_ids = {change.synset_id for change in log.applied_changes(connection)}
    write_records(connection, current_concepts(connection, logged_ids))
    editor = find_edits(connection)
    if editor.changes:
        log.append(connection, editor.changes, acceptance_id=None)
        edited_ids = {change.synset_id for change in editor.changes}
        write_concepts(connection, current_concepts(connection, edited_ids))
        wordnet_changed(connection)
    mark_as_logged(connection)
    return bool(editor.changes)


@contextmanager
def watching_edits(connection: DuckDBPyConnection) -> Iterator[None]:
    """Log what a block of the user's SQL does to a taxonomy, or refuse what could be lost."""
    guarded: dict[str, tuple[str, ...]]
    if is_taxonomy(connection):
        log_edits(connection)
        guarded = {NOT_EXPORTED_REFUSAL: NOT_EXPORTED, **UNSOUND_ROWS}
    else:
        guarded = {EDITED_SYNSETS_REFUSAL: EDITED_SYNSETS}
    before = {refusal: hash_of(connection, rows) for refusal, rows in guarded.items()}
    yield
    for refusal, rows in guarded.items():
        if hash_of(connection, rows) != before[refusal]:
            raise LexstoreError(f"Nothing was changed: {refusal}")
    if is_taxonomy(connection) and has_unlogged_edits(connection) and not log_edits(connection):
        raise LexstoreError(f"Nothing was changed: {NOT_EXPORTED_REFUSAL}")


def find_edits(connection: DuckDBPyConnection) -> Editor:
    """An editor whose changes lead from the release and the log to what the tables hold."""
    editor = Editor(connection)
    if not is_taxonomy(connection):
        return editor
    editor.load(id for (id,) in connection.execute(ALL_IDS).fetchall())
    in_tables = concepts_in_tables(connection)
    # A link to a deleted synset still counts, so that the child moves up with the others below.
    known = in_tables.keys() | {id for id, each in editor.concepts.items() if is_live(each)}
    for id in sorted(editor.concepts):
        logged = editor.concepts[id]
        if (stored := in_tables.get(id)) is None:
            continue
        parents = [parent for parent in stored.parents if parent.id in known]
        if logged is None:
            editor.add(replace(stored, parents=parents))
        else:
            _follow(editor, logged, replace(stored, parents=parents))
    for id in sorted(editor.concepts.keys() - in_tables.keys()):
        if is_live(editor.concepts[id]):
            editor.make_obsolete(id)
    _refuse_cycles(connection, editor)
    return editor


def _follow(editor: Editor, logged: Concept, stored: Concept) -> None:
    id = logged.id
    editor.relabel(id, stored.label)
    editor.redefine(id, stored.definition)
    editor.move(id, stored.parents)
    stored_forms, logged_forms = forms_of(stored), forms_of(editor[id])
    editor.remove_synonyms(id, [w for w in logged.synonyms if form_of(w) not in stored_forms])
    editor.add_synonyms(id, {w: "exact" for w in stored.synonyms if form_of(w) not in logged_forms})
    editor.remove_examples(id, [text for text in logged.examples if text not in stored.examples])
    editor.add_examples(id, [text for text in stored.examples if text not in logged.examples])


def _refuse_cycles(connection: DuckDBPyConnection, editor: Editor) -> None:
    moved = [change.synset_id for change in editor.changes if change.kind == "move"]
    changed = {change.synset_id: editor.concepts[change.synset_id] for change in editor.changes}
    for fault in find_faults(connection, changed, moved):
        if fault.kind == "cycle":
            cycle = describe_cycle(labels_of(connection, fault.ids, changed))
            raise LexstoreError(
                f"An edit made in SQL gives the taxonomy {cycle}. Remove one of these links."
            )
