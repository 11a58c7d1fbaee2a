-- A definition without what comes before its genus: labels, sense numbers and "A term is".
create or replace macro plain_definition(term, definition) as (
    with unlabelled as (
        select regexp_replace(
            trim(regexp_replace(left(definition, 1000), '\s+', ' ', 'g')),
            '^(?:(?:\([^()]*\)|\[[^\]]*\]|<[^>]*>|\d+[.)] |(?:n|v|adj|adv)\.'
            || '|(?:\pL+ ){0,2}\pL+: |in (?:[\pL-]+ ){0,3}[\pL-]+,)[ ,:.]*)+(\S)',
            '\1',
            'i'
        ) as text
    ),

    -- The subject must be the term or a pronoun: "a fish is kept here" has no subject to drop.
    parted as (
        select
            text,
            regexp_extract(
                text,
                '^((?:[^ ,;(]+ ){0,7}?[^ ,;(]+),? (?:\([^()]*\) )?(?:is defined as|is|are'
                || '|was|were|refers? to|means|denotes|describes|stands for) (.+)',
                ['subject', 'predicate'],
                'i'
            ) as sentence
        from unlabelled
    ),

    judged as (
        select
            text,
            sentence.predicate,
            array_to_string(tokenize(sentence.subject), ' ') as subject,
            array_to_string(tokenize(term), ' ') as name
        from parted
    )

    select case
        when regexp_matches(subject, '\b(that|which|who|whose|when|where|what|if)\b') then text
        when subject in ('it', 'this', 'they', 'these', 'this term', 'the term') then predicate
        when name <> '' and (ends_with(subject, name) or ends_with(subject, name || 's'))
            then predicate
        else nullif(text, '')
    end
    from judged
);

comment on macro plain_definition is
    'Internal: a definition without leading labels, sense numbers or "A term is"';
