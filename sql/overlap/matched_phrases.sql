-- An overlap in words: the phrases of longest_runs, then the shared tokens that they leave over.
create or replace macro matched_phrases(query_tokens, phrase_runs, shared) as
    list_transform(
        [list_transform(phrase_runs, lambda run: query_tokens[run.start:run.start + run.size - 1])],
        lambda long_phrases: list_concat(
            list_transform(long_phrases, lambda phrase: list_reduce(phrase, lambda so_far, word: so_far || ' ' || word)),
            -- Flattening a list that a lambda has captured crashes DuckDB 1.1.
            list_transform([flatten(long_phrases)], lambda used_words:
                flatten(list_transform(list_sort(list_distinct(shared)), lambda single:
                    list_filter(shared, lambda each_shared: each_shared = single)[
                        1 + len(list_filter(used_words, lambda used: used = single)):
                    ]
                ))
            )[1]
        )
    )[1];
