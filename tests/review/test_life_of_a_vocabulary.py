"""Seeded random lives of a vocabulary, beside a model that is only a dictionary of concepts.

The model goes by labels, which are never repeated, since a release may change the store's ids.
"""

import copy
import random
from dataclasses import dataclass, field
from itertools import count

import pytest
from helpers import saved
from hierarchies import assert_derived_tables_are_current, concepts, obo

from lexstore import LexstoreError, Store

STEPS = 25


@dataclass
class Node:
    definition: str = ""
    parents: set[str] = field(default_factory=set)
    synonyms: set[str] = field(default_factory=set)


def by_label(store):
    found = concepts(store)
    return {
        label: Node(definition, {found[id][0] for id in parents}, set(synonyms))
        for label, definition, synonyms, parents in found.values()
    }


class Life:
    def __init__(self, store, folder, seed):
        self.store, self.folder, self.random = store, folder, random.Random(seed)
        self.numbers = count(10)
        self.tree = {"root": Node()} | {f"top{n}": Node("", {"root"}) for n in range(3)}
        self.earlier_trees = []
        self.release_text = obo("1 root", *(f"{n + 2} top{n} | is_a 1" for n in range(3)))
        self.store.ingest_taxonomy(saved(folder / "x.obo", self.release_text))

    def word(self):
        return f"word{next(self.numbers)}"

    def pick(self):
        """Any concept but the root, which every release may add to."""
        return self.random.choice(sorted(self.tree.keys() - {"root"}) or ["root"])

    def lineage(self, label):
        return {label}.union(*map(self.lineage, self.tree[label].parents))

    def remember(self):
        self.earlier_trees.append(copy.deepcopy(self.tree))

    def replace_parent(self, old, new_parents_of):
        for label, node in self.tree.items():
            if old in node.parents:
                node.parents = node.parents - {old} | new_parents_of(label)

    def accept(self):
        self.remember()
        review = []
        for _ in range(self.random.randint(1, 3)):
            term, places = self.word(), {self.pick(), self.pick()}
            if self.random.random() < 0.3:
                self.tree[target := min(places)].synonyms.add(term)
                review.append({"term": term, "same_as": target})
            else:
                self.tree[term] = Node(f"what {term} is", places)
                parents = "; ".join(sorted(places))
                review.append({"term": term, "definition": f"what {term} is", "parent": parents})
        self.store.accept(review)
        before = self.store.path.read_bytes()
        assert set(self.store.accept(review)["change"].to_pylist()) == {"unchanged"}
        assert self.store.path.read_bytes() == before

    def move(self):
        label, parent = self.pick(), self.pick()
        if label in self.lineage(parent):
            with pytest.raises(LexstoreError, match="cycle"):
                self.store.edit(label, parents=parent)
        elif self.tree[label].parents != {parent}:
            self.remember()
            self.store.edit(label, parents=parent)
            self.tree[label].parents = {parent}

    def reword(self):
        old, new = self.pick(), self.word()
        if old != "root":
            self.remember()
            self.store.edit(old, label=new, definition=f"what {new} is")
            self.tree[new] = self.tree.pop(old)
            self.tree[new].definition = f"what {new} is"
            self.replace_parent(old, lambda child: {new})

    def merge(self):
        label, heir = self.pick(), self.pick()
        if label != heir:
            self.remember()
            self.store.edit(label, same_as=heir)
            above_heir, node = self.lineage(heir), self.tree.pop(label)
            self.tree[heir].synonyms |= {label, *node.synonyms}
            self.replace_parent(label, lambda c: node.parents if c in above_heir else {heir})

    def make_obsolete(self):
        if (label := self.pick()) != "root":
            self.remember()
            self.store.edit(label, obsolete=True)
            node = self.tree.pop(label)
            self.replace_parent(label, lambda child: node.parents)

    def undo(self):
        if self.earlier_trees:
            self.store.undo()
            self.tree = self.earlier_trees.pop()

    def editors_release(self):
        """The editors add a concept, under the next id that their own file has free."""
        label = self.word()
        number = next(n for n in count(1) if f"X:{n:07}" not in self.release_text)
        stanza = obo(f"{number} {label} | is_a 1").split("\n\n", 1)[1]
        self.release_text += f"\n{stanza}"
        self.store.ingest_taxonomy(saved(self.folder / "x.obo", self.release_text))
        for tree in (self.tree, *self.earlier_trees):
            tree[label] = Node("", {"root"})

    def publish(self):
        path = self.export()
        self.store.ingest_taxonomy(path)
        self.release_text = path.read_text()
        self.earlier_trees.clear()
        assert self.export().read_text() == self.release_text

    def export(self):
        (path,) = self.store.export(self.folder / f"export{next(self.numbers)}", only=["obo"])
        with Store(self.folder / "copy.duckdb") as fresh:
            fresh.ingest_taxonomy(path)
            assert concepts(fresh) == concepts(self.store)
        return path


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_store_follows_the_model_and_its_export_follows_the_store(tmp_path, seed):
    with Store(tmp_path / "life.duckdb") as store:
        life = Life(store, tmp_path, seed)
        steps = [life.accept] * 3 + [life.move, life.undo, life.editors_release] * 2
        steps += [life.reword, life.merge, life.make_obsolete, life.export, life.publish]
        for _ in range(STEPS):
            step = life.random.choice(steps)
            step()
            assert by_label(store) == life.tree, step.__name__
        life.export()
        assert_derived_tables_are_current(store)
        assert len(store.sql("from changes where status = 'waiting'")) == 0
