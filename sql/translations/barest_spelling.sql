-- A spelling as a plain keyboard gives it: no vowel marks, no hamza on an Arabic alef, and a space
-- or an ASCII quote mark for Hebrew's own hyphen and quote marks and for a curly apostrophe.
create or replace macro barest_spelling(marked) as
    without_vowels(marked)
        .translate('أإآٱ׳״', 'اااا''"')
        .replace('’', '''')
        .regexp_replace('(\p{Hebrew})[-\x{05BE}]', '\1 ', 'g');
