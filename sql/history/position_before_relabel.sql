-- Relabelling a wordnet's synset brings one word to the front. This gives the place that a word had
-- before, from its place now and the old place of the front word, which is NULL if none moved.
create or replace macro position_before_relabel(place_now, front_word_place) as
case
    when front_word_place is null or place_now > front_word_place then place_now
    when place_now = 1 then front_word_place
    else place_now - 1
end;

comment on macro position_before_relabel is 'Internal: a word''s place before its synset was relabelled';
