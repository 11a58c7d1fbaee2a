-- Makes `senses` and `synsets` from the `words` and `concepts` of wndb.sql or lmf.sql.

create view senses as
select sense_key, lemma, form, pos, synset_id, sense_number, position, tag_count
from words
order by form, pos, sense_number, position;

-- Names follow NLTK, which numbers a word's satellites apart from its other adjective senses.
create table synsets as
with names as (
    select
        synset_id as id,
        concat_ws('.', replace(form, ' ', '_'), synset_pos, two_digits(case synset_pos
            when 's' then dense_rank() over (partition by form, synset_pos order by sense_number)
            else sense_number
        end)) as name
    from words
    where position = 1 or synset_pos = 's'
    qualify position = 1
)
select concepts.*, coalesce(name, id) as name
from concepts
left join names using (id)
order by id;
