-- Whether the word at a position, from 1, closely follows a negation, as in "having no front legs".
create or replace macro is_denied(token_list, token_position) as
    list_has_any(
        token_list[greatest(token_position - 3, 1):greatest(token_position - 1, 0)],
        ['no', 'not', 'non', 'never', 'neither', 'nor', 'without', 'lack', 'lacks', 'lacking']
    );
