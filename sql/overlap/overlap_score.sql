-- The gloss overlap of two token lists: the longest shared phrase is taken first, each token is
-- used once, and the squared lengths are summed.
create or replace macro overlap_score(tokens_a, tokens_b) as
    list_transform([{'a': tokens_a::text[], 'b': tokens_b::text[]}], lambda pair:
        case when pair.a is not null and pair.b is not null then
            len(shared_tokens(pair.a, pair.b))::int + phrase_bonus(shared_runs(pair.a, pair.b))
        end
    )[1];

comment on macro overlap_score is 'The sum of the squared lengths of the phrases that two token lists share';
