-- overlaps_under for a named profile. It reads the profile's postings if they are stored, and
-- otherwise computes them, so that every profile works from a read-only client.
create or replace macro text_overlaps(texts, profile_name, top, with_phrases) as table
with chosen_profile as materialized (from profile_named(profile_name)),

unkept_profile as materialized (
    from chosen_profile
    where not exists (from gloss_postings where profile = lower(profile_name))
),

profile_postings as not materialized (
    select token, token_id, pos, occurrence, gloss_ids, positions, next_ids
    from gloss_postings
    where profile = lower(profile_name)
    union all by name
    from postings_under('unkept_profile')
),

-- An unknown pos is an error: it would match no synset, and look like a text with no overlaps.
full_texts as materialized (
    select * replace (
        case
            when pos is null or pos::text in ('n', 'v', 'a', 's', 'r') then replace(pos::text, 's', 'a')
            else error('The column pos must be n, v, a, s, r or null')
        end as pos
    )
    from expanded_definitions(texts, 'chosen_profile')
)

from overlaps_under('full_texts', 'chosen_profile', 'profile_postings', top, with_phrases);

comment on macro table text_overlaps is
    'Overlaps for a table of yours with columns text_id, pos and text: (name, profile, top, with_phrases)';
