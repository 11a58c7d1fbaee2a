-- A definition and then its examples in quotes, as WordNet writes a gloss.
create or replace macro gloss_of(definition_text, example_list) as
concat_ws(
    '; ',
    nullif(definition_text, ''),
    '"' || nullif(array_to_string(example_list, '"; "'), '') || '"'
);

comment on macro gloss_of is 'Internal: the gloss of a definition and a list of examples';
