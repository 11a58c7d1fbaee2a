"""Questions that words answer: synonyms, antonyms, derived forms and the likeliest lemma."""

from typing import Literal

from lexstore.db.database import Database
from lexstore.lexicon import lookup
from lexstore.lexicon.snapshot import Part, snapshot_of
from lexstore.tabular.arguments import parse_pos

Relation = Literal["synonym", "antonym", "derived"]

LINKS = {
    relation: Part(
        f"""
        with starts as (select synset_id, form as base from senses where form {{wanted}})
        select base as key, source_id as synset_id, lemma, pos
        from word_links('starts') where relation = '{relation}'
        """,
        order="place, lemma",
    )
    for relation in ("synonym", "antonym", "derived")
}


def related_words(
    db: Database, word: str, relation: Relation, pos: str | None, target_pos: str | None = None
) -> list[str]:
    """The words that the senses of `pos` lead to, within the part of speech `target_pos`."""
    senses = lookup.senses(db, word, pos)
    ranks = {(sense.lemma.lower(), sense.synset_id): rank for rank, sense in enumerate(senses)}
    snapshot, wanted = snapshot_of(db), parse_pos(target_pos)
    found = [
        (ranks[base, id], lemma)
        for base in {base for base, _ in ranks}
        for id, lemma, letter, *_ in LINKS[relation].rows(snapshot, base)
        if (base, id) in ranks and wanted in (None, letter)
    ]
    found.sort(key=lambda row: row[0])
    return list({lemma: None for _, lemma in found})


def best_lemma(db: Database, word: str, pos: str | None) -> str | None:
    counts: dict[str, int] = {}
    for sense in lookup.senses(db, word, pos):
        counts[sense.lemma] = counts.get(sense.lemma, 0) + sense.tag_count
    return max(counts, key=counts.__getitem__, default=None)
