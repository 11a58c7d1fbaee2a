-- One row is a word of the default stoplist: English function words, and the few words that
-- dictionaries use as scaffolding.
create or replace view stopwords as
with word_classes (word_class, words) as (
    values
    ('determiner', 'a an the this that these those each every either neither some any no all both'),
    ('determiner', 'few fewer many much more most less least several such other others another'),
    ('determiner', 'own same certain various enough one'),
    ('pronoun', 'i me my mine myself we us our ours ourselves you your yours yourself yourselves'),
    ('pronoun', 'he him his himself she her hers herself it its itself oneself they them their'),
    ('pronoun', 'theirs themselves who whom whose which what whoever whichever whatever none'),
    ('pronoun', 'anybody anyone anything everybody everyone everything nobody nothing'),
    ('pronoun', 'somebody someone something'),
    ('preposition', 'about above across after against along amid among amongst around as at before'),
    ('preposition', 'behind below beneath beside besides between beyond by despite down during'),
    ('preposition', 'except for from in including inside into like near of off on onto out outside'),
    ('preposition', 'over per since than through throughout till to toward towards under unlike'),
    ('preposition', 'until up upon versus via with within without'),
    ('conjunction', 'and or but nor so yet although because if though unless whereas whether while'),
    ('conjunction', 'how when whenever where whereby wherein wherever why'),
    ('auxiliary', 'am are be been being is was were do does did doing done had has have'),
    ('auxiliary', 'can cannot could may might must ought shall should will would'),
    ('adverb', 'again almost already also always else even ever here however just never not now'),
    ('adverb', 'once only otherwise perhaps quite rather somewhat then there therefore thus too very'),
    ('clitic', 's t d m ll re ve aren couldn didn doesn don hadn hasn isn shouldn wasn wouldn'),
    ('scaffolding', 'called eg esp especially etc ie often sometimes used usually')
)

select unnest(string_split(words, ' ')) as word, word_class from word_classes;

comment on view stopwords is 'A word of the default stoplist';
comment on column stopwords.word is 'The word, as tokenize gives it';
comment on column stopwords.word_class is 'Why it is listed: determiner, pronoun and so on';
