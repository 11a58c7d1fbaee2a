"""The glosses that share most with a text, under a profile."""

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.lexicon.profile import Profile, keep_postings
from lexstore.lexicon.results import Overlap


def best_overlaps(
    db: Database, text: str, profile: Profile, pos: str | None, top: int
) -> list[Overlap]:
    keep_postings(db, profile.name)
    wanted_pos = literal(pos) if pos else "null::text"
    one_text = f"select 1 as text_id, {wanted_pos} as pos, {literal(text)} as text"
    rows = db.read().execute(f"""
        select synset_id, name, score, phrases, definition
        from ({overlaps_query(one_text, profile, top)})
        join synsets on id = synset_id
        order by score desc, synset_id
    """)
    return [Overlap(*row) for row in rows.fetchall()]


def overlaps_query(texts: str, profile: Profile, top: int, postings: str | None = None) -> str:
    """The `top` overlaps for each row of the query `texts` (text_id, pos, text).

    `postings` names a table to use in place of the profile's stored postings. This is the
    text_overlaps macro without the branches that are not needed, which take time to plan.
    """
    kept = f"from gloss_postings where profile = {literal(profile.name)}"
    full = "expanded_definitions('given', 'settings')" if profile.expand_definition else "given"
    return f"""
        with settings as materialized ({profile.as_query()}),
        given as materialized ({texts}),
        full_texts as (from {full}),
        chosen_postings as not materialized ({f"from {postings}" if postings else kept})
        from overlaps_under('full_texts', 'settings', 'chosen_postings', {top:d}, true)
    """
