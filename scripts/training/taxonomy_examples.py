"""Labelled placements in a user's kind of tree, made by taking leaves out of a copy of one."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection
from training.examples import Example
from training.wordnet_examples import Synset, quotation, read_synsets

from lexstore.db.changes import wordnet_changed
from lexstore.placement.hidden_leaves import delete_synsets


@dataclass(frozen=True)
class Tree:
    """A file in the data folder's taxonomy/, and the WordNet classes that are off its topic."""

    file: str
    copies: int
    hidden_share: float
    foreign_categories: str


TREES = [
    Tree("envo.obo", 2, 0.3, "act cognition communication feeling person possession time"),
    Tree("science.csv", 8, 0.25, "act animal artifact body food location person plant state"),
]
OFF_TOPIC_SHARE = 0.3
KNOWN_SHARE = 0.15


def take_tree_examples(
    connection: DuckDBPyConnection,
    tree: Tree,
    wordnet: Sequence[Synset],
    seed: int,
    with_definitions: bool,
) -> list[Example]:
    """Hidden leaves, concepts that the tree keeps, and nouns that belong nowhere in it."""
    chance = random.Random(seed)
    by_id = {synset.id: synset for synset in read_synsets(connection)}
    leaves = [synset for synset in by_id.values() if synset.is_leaf and synset.parents]
    hidden = chance.sample(leaves, int(tree.hidden_share * len(leaves)))
    delete_synsets(connection, [leaf.id for leaf in hidden])
    if not with_definitions:
        connection.execute("update synsets set definition = '', gloss = ''")
    wordnet_changed(connection)

    kept = sorted(by_id.keys() - {leaf.id for leaf in hidden})
    examples = [Example(s.lemmas[0], "n", s.definition, "attach", s.parents) for s in hidden]
    examples += [
        quotation(by_id[id], by_id, chance)
        for id in chance.sample(kept, int(KNOWN_SHARE * len(hidden)))
    ]
    labels = {lemma.lower() for id in kept for lemma in by_id[id].lemmas}
    examples += _off_topic(tree, wordnet, labels, int(OFF_TOPIC_SHARE * len(hidden)), chance)
    undefined_share = 0.15 if with_definitions else 0.5
    return [
        example.without_definition()
        if not example.definition or chance.random() < undefined_share
        else example
        for example in examples
    ]


def _off_topic(
    tree: Tree, wordnet: Sequence[Synset], labels: set[str], count: int, chance: random.Random
) -> list[Example]:
    """Some end in a word of the tree's, as "body building" does in "building"."""
    categories = {f"noun.{name}" for name in tree.foreign_categories.split()}
    foreign = [s for s in wordnet if s.category in categories and s.lemmas[0].lower() not in labels]
    misleading = [synset for synset in foreign if synset.lemmas[0].split()[-1] in labels]
    chosen = chance.sample(misleading, min(count // 5, len(misleading)))
    chosen += chance.sample(foreign, count - len(chosen))
    return [Example(synset.lemmas[0], "n", synset.definition, "attach", []) for synset in chosen]
