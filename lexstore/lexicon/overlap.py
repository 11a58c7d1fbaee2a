"""Gloss overlaps between outside texts and the wordnet."""

from dataclasses import dataclass

from lexstore.db.connect import literal
from lexstore.lexicon.profile import Profile


@dataclass(frozen=True)
class Overlap:
    """A synset whose extended gloss shares `phrases` with a text."""

    synset_id: str
    name: str
    score: int
    phrases: list[str]
    definition: str


def overlaps_query(texts: str, profile: Profile, top: int, postings: str | None = None) -> str:
    """The `top` overlaps for each row of the query `texts` (text_id, pos, text).

    The postings are the profile's kept ones, or else those in the table named. This is the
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
