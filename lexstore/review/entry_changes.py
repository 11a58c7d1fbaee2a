"""The changes that lead from what was accepted for a sense to what is accepted for it now.

Only what differs between the two entries is changed, so an edit made in between stays.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from lexstore.history.change import form_of, forms_of, slot_of
from lexstore.history.editor import Editor, as_synonyms
from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.review.entries import Entry


def add_sense(editor: Editor, entry: Entry) -> None:
    id = entry.synset_id
    if entry.operation == "merge":
        editor.claim_synonyms(id, entry.words)
        editor.claim_translations(id, as_synonyms(entry.translations))
    else:
        editor.add(as_concept(entry))
        editor.add_synonyms(id, _synonyms(entry))
        editor.add_translations(id, entry.translations)
        _annotate(editor, entry, None)
    editor.add_examples(id, entry.examples)


def revise_concept(editor: Editor, entry: Entry, before: Entry) -> None:
    """For a sense that was a concept of its own, and stays one."""
    id = entry.synset_id
    if entry.term != before.term:
        editor.relabel(id, entry.term)
    if (entry.definition, entry.definition_source) != (before.definition, before.definition_source):
        editor.redefine(id, entry.definition or "", entry.definition_source)
    if _parents(entry) != _parents(before):
        editor.move(id, _parents(entry))
    old, new = _synonyms(before), _synonyms(entry)
    editor.remove_synonyms(id, [word for word in old if word not in new])
    editor.add_synonyms(id, {word: new[word] for word in new if old.get(word) != new[word]})
    editor.remove_examples(id, [text for text in before.examples if text not in entry.examples])
    editor.add_examples(id, [text for text in entry.examples if text not in before.examples])
    _revise_translations(editor, entry, before)
    _annotate(editor, entry, before)


def give_new_id(editor: Editor, old_id: str, entry: Entry) -> None:
    """An id names one concept for good, so the concept is added again, and keeps its children."""
    editor.add(replace(editor[old_id], id=entry.synset_id, pos=entry.pos, parents=_parents(entry)))
    _annotate(editor, entry, None)
    if editor[old_id].pos == entry.pos:
        editor.move_children(old_id, entry.synset_id)
    editor.withdraw(old_id)


def take_back_merged(editor: Editor, before: Entry, staying: Collection[Entry]) -> None:
    """Remove what a merged sense brought, unless the release or a `staying` sense has it too."""
    id = before.synset_id
    released = editor.released.get(id)
    kept_forms = forms_of(released) | {form_of(word) for each in staying for word in each.words}
    kept_examples = {text for each in (released, *staying) if each for text in each.examples}
    editor.remove_synonyms(id, [word for word in before.words if form_of(word) not in kept_forms])
    editor.remove_examples(id, [text for text in before.examples if text not in kept_examples])
    kept = {
        word for each in (released, *staying) if each for word in as_synonyms(each.translations)
    }
    editor.remove_translations(id, [w for w in as_synonyms(before.translations) if w not in kept])


def as_concept(entry: Entry) -> Concept:
    source = {"source": entry.definition_source} if entry.definition_source else {}
    return Concept(
        id=entry.synset_id,
        label=entry.term,
        definition=entry.definition or "",
        pos=entry.pos,
        parents=_parents(entry),
        annotations=source,
    )


def as_parents(ids: Iterable[str], relation: str | None) -> list[Parent]:
    return [Parent(id, is_instance=relation == "instance_hypernym") for id in ids]


def _parents(entry: Entry) -> list[Parent]:
    return as_parents(entry.targets, entry.relation)


def _synonyms(entry: Entry) -> dict[str, str]:
    return {word: scope for word, scope in entry.words.items() if word != entry.term}


def _revise_translations(editor: Editor, entry: Entry, before: Entry) -> None:
    added = [each for each in entry.translations if each not in before.translations]
    dropped = [each for each in before.translations if each not in entry.translations]
    # A new label or definition replaces the old one in a single change.
    replaced = {slot_of(each) for each in added if not each.is_synonym}
    editor.remove_translations(entry.synset_id, [e for e in dropped if slot_of(e) not in replaced])
    editor.add_translations(entry.synset_id, added)


def _annotate(editor: Editor, entry: Entry, before: Entry | None) -> None:
    earlier = _annotations(before) if before else {}
    for name, value in _annotations(entry).items():
        if value != earlier.get(name):
            editor.annotate(entry.synset_id, name, value)


def _annotations(entry: Entry) -> dict[str, str | None]:
    notation = entry.own_id if entry.own_id != entry.synset_id else None
    return {"domain": entry.domain, "domain_id": entry.domain_id, "notation": notation}
