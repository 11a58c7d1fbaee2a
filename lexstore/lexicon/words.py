"""The words that a word leads to: its synonyms, its antonyms and its derived forms."""

from lexstore.db.database import Database
from lexstore.lexicon import lookup
from lexstore.lexicon.snapshot import snapshot_of
from lexstore.tabular.arguments import parse_pos

WORD_LINKS = """
    with starts as (select synset_id, form as base from senses where form {wanted})
    select base, source_id, lemma, pos from word_links('starts')
    where relation = '{relation}' order by base, place, lemma
"""


def related_words(
    db: Database, word: str, relation: str, pos: str | None, target_pos: str | None = None
) -> list[str]:
    """The words that the senses of `pos` lead to, within the part of speech `target_pos`."""
    senses = lookup.senses(db, word, pos)
    ranks = {(sense.lemma.lower(), sense.synset_id): rank for rank, sense in enumerate(senses)}
    snapshot, wanted = snapshot_of(db), parse_pos(target_pos)
    query = WORD_LINKS.replace("{relation}", relation)
    found = [
        (ranks[base, id], lemma)
        for base in {base for base, _ in ranks}
        for id, lemma, letter, *_ in snapshot.rows(query, base)
        if (base, id) in ranks and wanted in (None, letter)
    ]
    found.sort(key=lambda row: row[0])
    return list({lemma: None for _, lemma in found})
