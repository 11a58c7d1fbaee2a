"""Translations for the miniature wordnet, whose synsets take WordNet 3.0's interlingual ids."""

ILIS = {"dog.n.01": "i46360", "cat.n.01": "i46593", "see.v.01": "i21778", "superb.s.01": "i3"}
DOG, CAT, SEE, SUPERB, ENTITY = "02084071-n", "02121620-n", "00001740-v", "00002312-a", "00001740-n"
SPANISH = f"""# Mini\tspa\thttps://example.org/\tCC BY 3.0
{DOG}\tspa:lemma\tperro
{DOG}\tspa:lemma\tperro_doméstico
{DOG}\tspa:def\t0\tun carnívoro que ladra
{DOG}\tspa:exe\t0\tel perro ladra
{DOG}\teng:def\t0\tit barks
{CAT}\tlemma\tgato
{CAT}\tlemma\taño
{CAT}\tlemma\tλέξης
{CAT}\tlemma\tİz
{SEE}\tspa:lemma\tano
{SEE}\tspa:lemma\tGAP!
{SUPERB}\tspa:lemma\tmagnífico
{ENTITY}\tspa:lemma\tentidad
"""


def lmf(id="toy-it", language="it", label="Giocattolo"):
    return f"""<LexicalResource>
<Lexicon id="{id}" label="{label}" language="{language}" version="1" license="MIT">
<LexicalEntry id="e1"><Lemma writtenForm="cane" partOfSpeech="n"/><Form writtenForm="cani"/>
<Sense id="s1" synset="{id}-00000006-n"><Example>il cane abbaia</Example></Sense>
<Sense id="s2" synset="{id}-00000009-n"/></LexicalEntry>
<Synset id="{id}-00000006-n" ili="i46360"><Definition>abbaia</Definition></Synset>
<Synset id="{id}-00000009-n" ili="in"/>
</Lexicon></LexicalResource>"""


def give_ilis(store):
    cases = " ".join(f"when '{name}' then '{ili}'" for name, ili in ILIS.items())
    store.sql(f"update synsets set ili = case name {cases} end", write=True)


def add_spanish(store):
    path = store.path.with_name("wn-data-spa.tab")
    path.write_text(SPANISH, "utf-8")
    give_ilis(store)
    store.ingest_translations(path)
