-- longest_runs for a single pair of token lists. (overlaps_under finds shared bigrams by a join.)
create or replace macro shared_runs(tokens_a, tokens_b) as
    longest_runs(flatten(list_transform(
        list_filter(range(1, len(tokens_a)), lambda candidate:
            list_contains(tokens_b, tokens_a[candidate]) and list_contains(tokens_b, tokens_a[candidate + 1])
        ),
        lambda at_a: list_transform(
            list_filter(range(1, len(tokens_b)), lambda at_b:
                tokens_a[at_a] = tokens_b[at_b] and tokens_a[at_a + 1] = tokens_b[at_b + 1]
            ),
            lambda matched_at: bigram_cell(at_a, matched_at)
        )
    )));
