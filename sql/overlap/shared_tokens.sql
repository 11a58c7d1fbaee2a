-- The tokens that two lists share, each repeated by the smaller of its two counts.
create or replace macro shared_tokens(tokens_a, tokens_b) as
    flatten(list_transform(list_intersect(tokens_a, tokens_b), lambda common:
        list_filter(tokens_a, lambda in_a: in_a = common)[:len(list_filter(tokens_b, lambda in_b: in_b = common))]
    ));
