-- One spelling for all the ways of writing an id of another wordnet, such as pwn31:2086723n.
create or replace macro foreign_id(id_spelling) as
    lower(trim(id_spelling))
        .regexp_replace('^(p?wn-?3\.?0|pwn|eng-30|omw-en)[-:](\d{4}|[nvasr]\d)', 'wn30-\2')
        .regexp_replace('^(p?wn-?3\.?1|eng-31|omw-en31)[-:]', 'wn31-')
        .regexp_replace('[-:]([nvasr])(\d{8})$', '-\2\1')
        .regexp_replace('[-:]0*(\d+)[-.]?([nvasr])$', '-\1-\2')
        .regexp_replace('-s$', '-a');
