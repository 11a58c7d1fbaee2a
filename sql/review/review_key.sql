-- Checksums of a sense and of its answer. A review sheet carries them, so that a row can be
-- recognised after its cells are edited. The letter keeps spreadsheets from reading a number.
create or replace macro review_key(term, pos, definition, synset_id, operation) as
concat(
    'k', left(md5(concat(term, chr(9), pos, chr(9), definition)), 12),
    '-', left(md5(concat(synset_id, operation)), 4)
);

comment on macro review_key is 'Internal: what identifies a placed sense and its answer in a review sheet';
