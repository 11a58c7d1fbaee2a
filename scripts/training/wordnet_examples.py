"""Labelled placements made from WordNet itself, by taking things out of a copy of the store.

What an example asks about is deleted from the copy, so no evidence can have seen it.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection
from training.examples import Example, made_up_word

from lexstore.db.changes import wordnet_changed
from lexstore.placement.hidden_leaves import delete_synsets

# The query encoder never sees these synsets, so its evidence on them is as good as on new ones.
IS_RESERVED = "md5(id) < '3'"
NEW_CONCEPTS = {"n": 7000, "v": 1500, "a": 300, "r": 80}
REWORDINGS = {"n": 1200, "v": 800, "a": 500, "r": 100}
QUOTATIONS = {"n": 900, "v": 200, "a": 150, "r": 50}
BARE_WORDS = {"n": 250, "v": 100, "a": 50, "r": 20}
BARE_GENERA = 300
# WordNet's long lists of plants, people and places would otherwise teach that siblings look alike.
MOST_PER_PARENT = 3
MOST_PER_CATEGORY = {"noun.plant": 300, "noun.animal": 300, "noun.person": 800}


@dataclass(frozen=True)
class Synset:
    id: str
    pos: str
    category: str
    definition: str
    lemmas: list[str]
    parents: list[str]
    is_leaf: bool
    is_reserved: bool


def take_examples(connection: DuckDBPyConnection, chance: random.Random) -> list[Example]:
    """Make the examples, and delete from the store whatever would give their answers away."""
    by_id = {synset.id: synset for synset in read_synsets(connection)}
    synsets = [synset for synset in by_id.values() if synset.is_reserved]
    chance.shuffle(synsets)
    new = list(_first(NEW_CONCEPTS, _varied_leaves(synsets)))
    taken = {synset.id for synset in new}
    rest = [synset for synset in synsets if synset.id not in taken]
    reworded = list(_first(REWORDINGS, filter(_second_wording, rest)))
    taken |= {synset.id for synset in reworded}
    quoted = list(_first(QUOTATIONS, (synset for synset in rest if synset.id not in taken)))

    delete_synsets(connection, [synset.id for synset in new])
    examples = [
        Example(
            chance.choice(synset.lemmas), synset.pos, synset.definition, "attach", synset.parents
        )
        for synset in new
    ]
    merges = _rewordings(connection, reworded, chance)
    merges += [quotation(synset, by_id, chance) for synset in quoted]
    has_synonyms = [merge for merge in merges if len(by_id[merge.synset_ids[0]].lemmas) > 1]
    _delete_words(connection, chance.sample(has_synonyms, len(has_synonyms) // 2))
    examples += merges
    words = set(connection.execute("select form, pos from senses").fetchall())
    examples = [_made_harder(example, words, chance) for example in examples]
    examples += _bare_words(connection, chance)
    wordnet_changed(connection)
    # A word-for-word copy of a definition is a merge in any glossary.
    copies = {(synset.definition, synset.id) for synset in quoted}
    return [
        replace(e, is_made_up=not any((e.definition, id) in copies for id in e.synset_ids))
        for e in examples
    ]


def bare_genus_examples(connection: DuckDBPyConnection, chance: random.Random) -> list[Example]:
    """New senses that are defined by their parent's name alone, as in "beagle: a dog"."""
    parents = connection.execute("""
        select distinct lemma, synset_id from senses
        where pos = 'n' and sense_number = 1 and position = 1 and lemma = form
            and synset_id in (select parent_id from hypernyms group by all having count(*) > 4)
        order by all
    """).fetchall()
    examples = []
    for lemma, synset_id in chance.sample(parents, BARE_GENERA):
        term = chance.choice([made_up_word(lemma), chance.choice(parents)[0]])
        article = "an" if lemma[0] in "aeiou" else "a"
        examples.append(Example(term, "n", f"{article} {lemma}", "attach", [synset_id]))
    return examples


def _made_harder(example: Example, words: set[tuple[str, str]], chance: random.Random) -> Example:
    """Some examples lose their term, and some new words their definition."""
    is_known, draw = (example.term.lower(), example.pos) in words, chance.random()
    if draw < (0.2 if example.operation == "merge" else 0.08):
        return example.with_unknown_term()
    if draw < 0.18 and not is_known:
        return example.without_definition()
    # A glossary's known words mostly have known senses, which are scarce among these examples.
    return replace(example, weight=2) if is_known and example.operation == "merge" else example


def read_synsets(connection: DuckDBPyConnection) -> list[Synset]:
    rows = connection.execute(
        f"""
        select
            id, replace(pos, 's', 'a'), category, definition,
            (select list(lemma order by position) from senses where synset_id = id),
            (
                select coalesce(list(ancestor_id order by ancestor_id), []) from hypernym_closure
                where synset_id = id and distance = 1
            ),
            id not in (select ancestor_id from hypernym_closure),
            {IS_RESERVED}
        from synsets
        order by id
        """
    ).fetchall()
    return [Synset(*row) for row in rows]


def _first(quotas: dict[str, int], synsets: Iterator[Synset]) -> Iterator[Synset]:
    seen: Counter[str] = Counter()
    for synset in synsets:
        seen[synset.pos] += 1
        if seen[synset.pos] <= quotas[synset.pos]:
            yield synset


def _varied_leaves(synsets: list[Synset]) -> Iterator[Synset]:
    seen: Counter[str] = Counter()
    for synset in synsets:
        if synset.pos in "ar":
            yield synset
        elif synset.is_leaf and synset.parents and seen[synset.parents[0]] < MOST_PER_PARENT:
            seen.update([synset.parents[0], synset.category])
            if seen[synset.category] <= MOST_PER_CATEGORY.get(synset.category, len(synsets)):
                yield synset


def _second_wording(synset: Synset) -> bool:
    """Whether the definition's second clause defines the concept again, as a dictionary might."""
    first, _, second = synset.definition.partition("; ")
    opening = second.split(" ")[0]
    is_remark = opening.endswith(("ed", "ly")) or opening in ("as", "of", "in", "often", "also")
    is_noun_phrase = opening in ("a", "an", "the", "someone", "something", "any")
    if synset.pos == "n" and (not is_noun_phrase or synset.category in MOST_PER_CATEGORY):
        return False
    return " " in first and " " in second and not is_remark


def _rewordings(
    connection: DuckDBPyConnection, synsets: list[Synset], chance: random.Random
) -> list[Example]:
    """One clause of a definition asks for the synset that keeps the other."""
    examples, kept = [], []
    for synset in synsets:
        asked, left = chance.sample(synset.definition.split("; ", 1), 2)
        term = chance.choice(synset.lemmas)
        examples.append(Example(term, synset.pos, asked, "merge", [synset.id]))
        kept.append({"id": synset.id, "text": left})
    connection.execute(
        "update synsets set definition = kept.text, gloss = replace(gloss, definition, kept.text) "
        "from (select unnest(?, recursive := true)) as kept where kept.id = synsets.id",
        [kept],
    )
    return examples


def _delete_words(connection: DuckDBPyConnection, merges: list[Example]) -> None:
    """Take each term out of its synset, so that it is a new word for it."""
    dropped = [{"id": merge.synset_ids[0], "lemma": merge.term} for merge in merges]
    connection.execute(
        "delete from senses using (select unnest(?, recursive := true)) as dropped "
        "where dropped.id = synset_id and dropped.lemma = senses.lemma",
        [dropped],
    )
    connection.execute(
        """
        delete from sense_relations
        where source_key not in (select sense_key from senses)
            or target_key not in (select sense_key from senses);
        update senses set sense_number = renumbered.number
        from (
            select rowid as row, dense_rank() over (partition by form, pos order by sense_number)
                as number
            from senses
        ) as renumbered
        where renumbered.row = senses.rowid and sense_number <> renumbered.number
        """
    )


def quotation(synset: Synset, by_id: dict[str, Synset], chance: random.Random) -> Example:
    """WordNet's own definition: whole, with words left out, or with another genus and details."""
    loss = chance.choice([0, 0.2, 0.4, 0.6])
    words = [word for word in synset.definition.split() if chance.random() >= loss]
    if loss > 0.3 and synset.pos == "n" and synset.parents:
        genus = by_id[synset.parents[0]]
        while genus.parents and chance.random() < 0.4:
            genus = by_id[genus.parents[0]]
        details = by_id[synset.parents[0]].definition.split()[-4:]
        words = ["a", genus.lemmas[0], "that", *words[len(words) // 3 :], *details]
    definition = " ".join(words) or synset.definition
    return Example(chance.choice(synset.lemmas), synset.pos, definition, "merge", [synset.id])


def _bare_words(connection: DuckDBPyConnection, chance: random.Random) -> Iterator[Example]:
    """Known words without a definition, each meaning a sense as often as it does in the corpora."""
    for pos, count in BARE_WORDS.items():
        senses = connection.execute(
            "select lemma, synset_id, tag_count + 1 / 5 from senses where pos = ? order by all",
            [pos],
        ).fetchall()
        for lemma, synset_id, _ in chance.choices(senses, [s[2] for s in senses], k=count):
            yield Example(lemma, pos, None, "merge", [synset_id])
