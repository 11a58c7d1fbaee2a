-- The phrases that two token lists share, longest first, each token used once.
create or replace macro overlap_phrases(tokens_a, tokens_b) as
    list_transform([{'a': tokens_a::text[], 'b': tokens_b::text[]}], lambda pair:
        list_transform([shared_runs(pair.a, pair.b)], lambda found:
            matched_phrases(pair.a, found, shared_tokens(pair.a, pair.b))
        )[1]
    )[1];

comment on macro overlap_phrases is 'The phrases that two token lists share, longest first';
