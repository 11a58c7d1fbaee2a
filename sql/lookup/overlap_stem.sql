-- Enough of a word to match its inflections and derivations: deposit, deposits, depository.
create or replace macro overlap_stem(token) as left(regexp_replace(token, '(...)(ing|ed|es|s|e)$', '\1'), 6);
