"""Editing a taxonomy at random, and comparing a store with the file that it exports."""

import random
import re
from collections import Counter
from functools import cache

from lexstore.export.concepts import all_concepts
from lexstore.history import log
from lexstore.history.change import is_live
from lexstore.history.editor import Editor
from lexstore.history.tables import update_tables
from lexstore.ingest.taxonomies.concepts import Concept, Parent, leads_up
from lexstore.ingest.taxonomies.load import read_taxonomy

ODD_TEXTS = ('5" nail', "it's", "a ! b {c}", "x, y", "=1+1", "007", "Größe", "back\\slash")


def exported(store, only, **options):
    [path] = store.export(store.path.parent / f"{store.path.name}.out", only=only, **options)
    return path


def in_store(store):
    return _described(all_concepts(store._db.read()).values())


def in_file(path, **columns):
    """What a new store would hold."""
    return _described(read_taxonomy(path, columns).concepts)


def without_ids(described):
    """A table with no ids names its concepts anew, so each is known by what is above it."""

    @cache
    def key(id):
        if id not in described:
            return id
        label, definition, scopes, examples, parents, heirs = described[id]
        above = frozenset(key(parent) for parent, _ in parents)
        heirs = heirs is not False and tuple(map(key, heirs))
        return label, definition, frozenset(scopes.items()), frozenset(examples), above, heirs

    return Counter(map(key, described))


def _described(concepts):
    return {
        each.id: (
            re.sub("^obsolete ", "", each.label or each.id) if each.is_obsolete else each.label,
            each.definition,
            {word: each.synonym_scopes.get(word, "exact") for word in each.synonyms},
            set(each.examples),
            {(parent.id, parent.is_instance) for parent in each.parents},
            each.is_obsolete and each.replaced_by,
        )
        for each in concepts
    }


def edit_at_random(store, seed, count, new_id, scopes=("exact",), has_instances=False):
    """Make `count` edits in one transaction. `new_id` takes a number and a label."""
    chance = random.Random(seed)
    with store._db.write() as connection:
        editor = Editor(connection)
        editor.load(all_concepts(connection))
        for number in range(count):
            text = f"{chance.choice(ODD_TEXTS)} {seed}.{number}"
            new = Concept(new_id(1000 * seed + number, text), text)
            _edit(editor, chance, new, chance.choice(scopes), has_instances)
        log.append(connection, editor.changes, acceptance_id=None)
        update_tables(connection, editor.changes)


def _edit(editor, chance, new, scope, has_instances):
    live = {id: each for id, each in sorted(editor.concepts.items()) if is_live(each)}
    above = {id: {parent.id for parent in each.parents} for id, each in live.items()}
    # A concept chosen as some link's parent has children, which makes for the harder cases.
    inner = [parent for parents in above.values() for parent in sorted(parents)]
    id, other = (
        chance.choice(chance.choice([list(live), inner or list(live)])),
        chance.choice([*live]),
    )
    parent = Parent(other, is_instance=has_instances and chance.random() < 0.2)
    can_move = other != id and not leads_up(above, other, id)
    match chance.randrange(10):
        case 0:
            editor.relabel(id, new.label)
        case 1:
            editor.redefine(id, new.label)
        case 2 if can_move:
            editor.move(id, [parent])
        case 3 if can_move and other not in above[id]:
            editor.move(id, [*live[id].parents, parent])
        case 4:
            editor.add_synonyms(id, {new.label: scope})
        case 5 if live[id].synonyms:
            editor.remove_synonyms(id, live[id].synonyms[:1])
        case 6 if other != id:
            editor.merge(id, other)
        case 7 if len(live) > 2:
            editor.make_obsolete(id, chance.choice([None, other]) if other != id else None)
        case _:
            new.parents = [parent]
            editor.add(new)
