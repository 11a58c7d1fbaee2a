-- The letter by which lookup gives a part of speech. An unknown part of speech is an error, as it
-- would match no sense, and an empty result would pass for an answer. A null stays null.
create or replace macro pos_letter(written_pos) as
    case
        when written_pos is null then null
        when lower(written_pos) in ('n', 'noun') then 'n'
        when lower(written_pos) in ('v', 'verb') then 'v'
        when lower(written_pos) in ('a', 's', 'adj', 'adjective') then 'a'
        when lower(written_pos) in ('r', 'adv', 'adverb') then 'r'
        else error(format(
            'There is no part of speech ''{}''. Write noun, verb, adjective or adverb, or null for any.',
            written_pos
        ))
    end;
