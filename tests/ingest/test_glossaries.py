"""Glossaries: their further fields, numbered senses, and the published formats."""

import gzip
import io
import json
import string
import zipfile

import pytest

from lexstore import LexstoreError
from lexstore.ingest.dictionary import load_dictionary
from lexstore.ingest.glossaries.numbered_senses import split_senses
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.placement.gold import read_gold_set
from lexstore.review.fields import read_review
from lexstore.review.saved_answers import run_as_review
from lexstore.tabular.formats import write_rows

TERMBASE = """Word,Meaning,altLabel,Subject field,Example,relation
Rex,a dog of the king,Rexy|King's dog,pets,Rex barks.,instance
"""
DETAILS = {
    "synonyms": ["Rexy", "King's dog"],
    "relation": "instance_hypernym",
    "domain": "pets",
    "example": "Rex barks.",
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="input"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def senses(source, *names):
    fields = read_glossary(source).fields
    return [tuple(row.values()) for row in fields.select(names).to_pylist()]


def details(table):
    return table.fields.select(list(DETAILS)).to_pylist()


def test_details_reach_a_review_through_the_sheet_and_through_the_run(mini, saved, tmp_path):
    sheet = mini.place_batch(saved(TERMBASE), system="first-word")
    (row,) = sheet.to_pylist()
    assert (row["synonyms"], row["domain"]) == ("Rexy|King's dog", "pets")
    assert (row["Example"], row.keys() & {"altLabel", "Subject field"}) == ("Rex barks.", set())
    write_rows(sheet, output=tmp_path / "sheet.csv")
    assert details(read_review(tmp_path / "sheet.csv", None)) == [DETAILS]
    assert details(run_as_review(mini._db.read(), row["run_id"])) == [DETAILS]


def test_a_dictionary_keeps_details_from_columns_of_any_name(mini, saved):
    path = saved(TERMBASE.replace("Subject field", "Fach"))
    mini.ingest_dictionary(path, "pets", columns={"domain": "Fach"})
    assert details(load_dictionary(mini._db, "pets")) == [DETAILS]


def test_a_column_that_only_shares_a_name_with_a_detail_is_given_back(caplog):
    table = read_glossary([{"term": "aunt", "relation": "sister of a parent"}])
    assert table.fields["relation"].to_pylist() == [None]
    assert table.extras.to_pydict() == {"relation": ["sister of a parent"]}
    assert "row 1: the relation 'sister of a parent' is unknown" in caplog.text
    with pytest.raises(LexstoreError, match="row 1: the relation 'instnace' is unknown"):
        read_review([{"term": "Rex", "parent": "dog", "relation": "instnace"}], None)


@pytest.mark.parametrize(
    ("cells", "lists"),
    [
        (["a; b | c;", "d\ne"], [["a", "b", "c"], ["d", "e"]]),
        (["a, b,c", "-"], [["a", "b", "c"], []]),
        (
            ["1,2-dioxin, N,N-dimethyl, bank (river, lake)"],
            [["1,2-dioxin", "N,N-dimethyl", "bank (river, lake)"]],
        ),
        (["a; b", "Babbage, Charles"], [["a", "b"], ["Babbage, Charles"]]),
        ([["Babbage, Charles"]], [["Babbage, Charles"]]),
    ],
)
def test_separators_of_synonyms(cells, lists):
    table = read_glossary([{"term": "x", "synonyms": cell} for cell in cells])
    assert table.fields["synonyms"].to_pylist() == lists


def test_the_operation_instance_is_an_attachment_in_a_review(mini):
    mini.accept([{"term": "Rex", "parent": "dog.n.01", "operation": "Instance"}])
    (row,) = mini.sql("from accepted_senses").to_pylist()
    assert (row["operation"], row["relation"]) == ("attach", "instance_hypernym")


@pytest.mark.parametrize(
    "header",
    [
        "URI,skos:prefLabel@fr,skos:prefLabel@en,skos:definition@en,skos:scopeNote@en,skos:altLabel@fr",
        "Class ID,Preferred Label (fr),Preferred Label (en),Definition,Scope note,altLabel (fr)",
        "conceptUri,Term (French),Term (English),definition_en-GB,scopeNote,altLabel_fr",
    ],
)
def test_headers_of_thesaurus_exports(saved, header):
    path = saved(f"{header}\nx:1,chien,dog,a pet,not wolves,toutou\nx:2,chat,cat,,pets only,\n")
    assert senses(path, "sense_id", "term", "definition", "synonyms") == [
        ("x:1", "dog", "a pet", None),
        ("x:2", "cat", "pets only", None),
    ]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1. A boat. 2. A sail. 3. A mast.", ["A boat.", "A sail.", "A mast."]),
        ("1) a boat 2) a sail", ["a boat", "a sail"]),
        ("(1) a boat; (2) a sail", ["a boat", "a sail"]),
        ("(Law) 1. A writ. 2. A plea.", ["(Law) A writ.", "(Law) A plea."]),
        ("1. Release 2. of it. 2. See No. 3. there", ["Release 2. of it.", "See No. 3. there"]),
        ("1. Steps: 1. Mix. 2. Bake. 2. A cake.", ["Steps: 1. Mix. 2. Bake.", "A cake."]),
        ("1. Steps: 1. Mix. 2. Bake.", None),
        ("A method of two steps: 1. Mix. 2. Bake.", None),
        ("1.5 litres, or 2. 6 pints", None),
        ("1. A boat. 3. A mast.", None),
    ],
)
def test_numbered_senses(text, parts):
    assert split_senses(text) == (parts or [text])


def test_senses_set_apart_have_unique_ids_and_their_entrys_columns(saved):
    path = saved(
        "id,term,definition,parent,note\na,hack,1. n. A job. 2. vt. To cope.,,x\n"
        "a_1,pup,a dog,,y\nb,bank,1. A slope. 2. A firm.,slope,z\n"
    )
    assert senses(path, "sense_id", "pos") == [
        ("a_1_", "n"),
        ("a_2", "v"),
        ("a_1", None),
        ("b", None),
    ]
    table = read_glossary(path)
    assert table.extras["note"].to_pylist() == ["x", "x", "y", "z"]
    assert table.lines.tolist() == [2, 2, 3, 4]


def test_an_entry_that_a_key_names_stays_whole(mini):
    entries = [{"id": id, "term": "pup", "definition": "1. A dog. 2. A seal."} for id in "ab"]
    key = [{"id": id, "gold_synsets": "dog.n.01", "op": "attach"} for id in ("a", "b_1", "b_2")]
    gold_set = read_gold_set(mini._db, entries, key, None)
    assert gold_set.senses["sense_id"].to_pylist() == ["a", "b_1", "b_2"]


TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min"><text><body>
<conceptEntry id="c1"><min:subjectField>sailing</min:subjectField>
 <langSec xml:lang="fr"><descrip type="definition">un bateau</descrip>
  <termSec><term>yole</term></termSec></langSec>
 <langSec xml:lang="en-GB">
  <descripGrp><descrip type="definition">a <hi>small</hi> boat</descrip></descripGrp>
  <termSec><term>dandy</term></termSec>
  <termSec><term>yaul</term>
   <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
  <termSec><term>yawl</term>
   <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
   <termNote type="partOfSpeech">noun</termNote>
   <descrip type="context">A yawl sank.</descrip></termSec>
 </langSec></conceptEntry>
<conceptEntry id="c2">
 <langSec xml:lang="fr"><termSec><term>nef</term></termSec></langSec></conceptEntry>
</body></text></tbx>"""
MARTIF = '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">' + (
    TBX_3.replace("tbx", "martif")
    .replace("conceptEntry", "termEntry")
    .replace("langSec", "langSet")
    .replace("termSec", "ntig")
    .replace("<term>", "<termGrp><term>")
    .replace("</term>", "</term></termGrp>")
)


@pytest.mark.parametrize("content", [TBX_3, MARTIF, MARTIF.encode("utf-16")], ids=["3", "2", "16"])
def test_tbx(saved, content, caplog):
    assert read_glossary(saved(content)).fields.to_pylist() == [
        {
            "sense_id": "c1",
            "term": "yawl",
            "pos": "n",
            "definition": "a small boat",
            "synonyms": ["dandy"],
            "relation": None,
            "domain": "sailing",
            "example": "A yawl sank.",
        }
    ]
    assert "with no English term: 1. The first is at line 15" in caplog.text


def termbase(entries, language="en"):
    return f'<martif xml:lang="{language}"><text><body>{entries}</body></text></martif>'


def tig(term, **notes):
    texts = "".join(f'<termNote type="{name}">{text}</termNote>' for name, text in notes.items())
    return f"<tig><term>{term}</term>{texts}</tig>"


def english_entry(*terms):
    return f'<termEntry><langSet xml:lang="en-us">{"".join(terms)}</langSet></termEntry>'


@pytest.mark.parametrize(
    "status",
    [
        {"administrativeStatus": "forbidden"},
        {"Status": "Obsolete"},
        {"usageStatus": "Not recommended"},
        {"Term status": "Do not use"},
        {"forbidden": "true"},
    ],
)
def test_a_term_that_is_not_to_be_used_is_no_headword(saved, status, caplog):
    banned = tig("whitelist", context="Whitelist it.", **status)
    admitted = tig("allowlist", forbidden="false", **{"Example sentence": "Use an allowlist."})
    path = saved(termbase(english_entry(banned, admitted) + english_entry(banned)))
    assert senses(path, "term", "synonyms", "example") == [("allowlist", None, "Use an allowlist.")]
    assert "whose English terms are all deprecated: 1" in caplog.text


def test_a_non_preferred_term_is_a_synonym(saved):
    terms = tig("dandy", status="Non-preferred"), tig("yawl", status="Preferred", Context="A yawl.")
    path = saved(termbase(english_entry(*terms)))
    assert senses(path, "term", "synonyms", "example") == [("yawl", ["dandy"], "A yawl.")]


def test_a_text_has_the_language_of_the_element_around_it(saved, caplog):
    german = '<descrip type="definition">Gerät, das Pakete weiterleitet</descrip>'
    english = '<descripGrp><descrip type="definition">a link of networks</descrip></descripGrp>'
    entries = f"""
        <termEntry>{german}<langSet xml:lang="en">{tig("router")}</langSet></termEntry>
        <termEntry>{german}<langSet xml:lang="en">{english}{tig("bridge")}</langSet></termEntry>
        <termEntry><langSet>{tig("Netz")}</langSet></termEntry>
    """
    found = senses(saved(termbase(entries, "de")), "term", "definition")
    assert found == [("router", None), ("bridge", "a link of networks")]
    assert "definitions that are not in English: 1. The first is at line 2" in caplog.text
    assert "with no English term: 1" in caplog.text


def test_entries_with_and_without_an_id_are_both_read(saved):
    named = english_entry(tig("yawl")).replace("<termEntry>", '<termEntry id="c1">')
    assert senses(saved(termbase(named + english_entry(tig("ketch")))), "term") == [
        ("yawl",),
        ("ketch",),
    ]


def test_tbx_reads_no_other_file(saved):
    other = saved("dinghy", "other.txt")
    prolog = f'<!DOCTYPE tbx [<!ENTITY other SYSTEM "{other}">]>'
    with pytest.raises(LexstoreError, match="line 7: an entity is defined outside"):
        read_glossary(saved(prolog + TBX_3.replace("dandy", "&other;")))


def write_dictd(saved, entries):
    digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
    text, index = b"", []
    for headwords, entry in entries.items():
        numbers = [digits[n // 64] + digits[n % 64] for n in (len(text), len(entry.encode()))]
        index += ["\t".join([word, *numbers]) for word in headwords.split(";")]
        text += entry.encode()
    return saved("\n".join(sorted(index)), "d.index"), saved(gzip.compress(text), "d.dict.dz")


def test_dictd(saved):
    entries = {
        "00-database-short": "00-database-short\n  Boats\n",
        "yawl;dandy;jolly boat": "Yawl\ndandy\n /jɔl/, n.\n\n"
        "  1. A boat, see p. 2. there.\n\n  2. A rig.\n",
        "Moor;Moored;Moor fast": "Moor \\Moor\\, v. t. [imp. {Moored}; from\n"
        "  D. m['a]ren.] (Naut.)\n  To tie up.\n  [1913 Webster]\n",
    }
    for path in write_dictd(saved, entries):
        assert senses(path, "sense_id", "term", "pos", "definition", "synonyms") == [
            ("Yawl-1_1", "Yawl", "n", "A boat, see p. 2. there.", ["dandy", "jolly boat"]),
            ("Yawl-1_2", "Yawl", "n", "A rig.", ["dandy", "jolly boat"]),
            ("moor-1", "moor", "v", "(Naut.) To tie up.", None),
        ]


# Each entry's headwords in the index, its text, and the term, pos and definition of its senses.
LAYOUTS = {
    "FreeDict": (
        "apple",
        "apple /æpl/\n1. pomme\n2. pommier\n",
        [("apple", None, "pomme"), ("apple", None, "pommier")],
    ),
    "one numbered sense": ("yawl", "yawl /jɔl/ <N>\n1. yole\n", [("yawl", "n", "yole")]),
    "the same word": ("andorra", "Andorra /andɔra/\nAndorra\n", [("Andorra", None, "Andorra")]),
    "abbreviation": ("mrs", "Mrs. /misiz/\nmadame\n", [("Mrs.", None, "madame")]),
    "gender": ("yole", "yole /jɔl/ <n, fem>\nyawl\n", [("yole", "n", "yawl")]),
    "tagged translations": (
        "moor",
        "moor /mur/\nfestmachen <v, trans>, vertäuen <v>\n see: {moored}\n",
        [("moor", "v", "festmachen, vertäuen")],
    ),
    "sections": (
        "sail",
        "sail /seil/\nI.  <V> 1.  żeglować\n 2.  płynąć\nII.  <N Comp>sail boat /bout/  żaglówka\n",
        [("sail", "v", "żeglować"), ("sail", "v", "płynąć"), ("sail boat", "n", "żaglówka")],
    ),
    "compounds with no pronunciation": (
        "sail",
        "sail /seil/\nI.  <N>  żagiel\nII.  <V Phras>sail off  1.  odpłynąć\n 2.  odejść\n",
        [("sail", "n", "żagiel"), ("sail off", "v", "odpłynąć"), ("sail off", "v", "odejść")],
    ),
    "meanings of a translation": (
        "sail",
        "sail //seil// <n>\n1. purje 2.\ncloth\n 3.\nits area\n2. siipi\n",
        [("sail", "n", "purje; cloth; its area"), ("sail", "n", "siipi")],
    ),
    "run in": (
        "moor",
        "MOOR, v.t.  To tie\nup, as a boat.\n\n",
        [("moor", "v", "To tie up, as a boat.")],
    ),
    "run in, two headwords": (
        "yawl;dandy",
        "YAWL or DANDY, n.pl.  Boats.\n",
        [("yawl", "n", "Boats.")],
    ),
    "run in, no grammar": ("sea legs", "SEA LEGS.  Balance.\n", [("sea legs", None, "Balance.")]),
    "no headline": ("yawl", "Yawls are boats.\n", [("yawl", None, "Yawls are boats.")]),
    "WordNet": (
        "sail",
        "sail\n    n 1: a wind-\n         catching cloth\n    2: a trip of leg\n       2: long\n"
        "    v 1: travel [ant: {stay}]\n",
        [
            ("sail", "n", "a wind-catching cloth"),
            ("sail", "n", "a trip of leg 2: long"),
            ("sail", "v", "travel"),
        ],
    ),
    "Jargon File": (
        "glob",
        "glob\n /glob/, not, /glohb/, v.\n\n    1. To match.\n\n    2. n. A pattern.\n",
        [("glob", "v", "To match."), ("glob", "n", "A pattern.")],
    ),
    "GCIDE, no grammar": (
        "Unmoored",
        "Unmoored \\Unmoored\\\n   See {moored}.\n",
        [("unmoored", None, "See {moored}.")],
    ),
    "GCIDE, a plural": (
        "Oars",
        "Oars \\Oars\\, n. pl.\n   Poles with\n   blades.\n",
        [("oars", "n", "Poles with blades.")],
    ),
    "GCIDE, a form": (
        "Sank",
        "Sank \\Sank\\,\n   imp. of {Sink}.\n   [1913 Webster]\n",
        [("sank", None, "imp. of {Sink}.")],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_dictd_entries(saved, layout):
    headwords, text, expected = LAYOUTS[layout]
    index, _ = write_dictd(saved, {headwords: text})
    assert senses(index, "term", "pos", "definition") == expected


@pytest.mark.parametrize(
    "text",
    [
        'yawl\n    n 1: a boat; "It sank" [syn: {yawl},\n         {jolly\n         boat}]\n',
        'yawl /jɔl/ <n>\na boat\n      "It sank"  - Il coula\n   Synonym: {jolly boat}\n',
    ],
    ids=["WordNet", "FreeDict"],
)
def test_a_dictd_senses_examples_and_synonyms(saved, text):
    index, _ = write_dictd(saved, {"yawl": text})
    found = senses(index, "definition", "synonyms", "example")
    assert found == [("a boat", ["jolly boat"], "It sank")]


def test_dictd_ids_are_distinct_and_what_is_left_out_is_counted(saved, caplog):
    entries = {" on": "... on /ɒn/\n... sur\n", "on": "on /ɒn/\nsur\n", "on ": "dessus\n"}
    index, _ = write_dictd(saved, entries | {"of": "of /ɒv/ <prep>\nde\n"})
    assert senses(index, "sense_id", "definition") == [
        ("... on-1", "... sur"),
        ("on-1", "sur"),
        ("on-2", "dessus"),
    ]
    assert "not nouns, verbs, adjectives or adverbs: 1" in caplog.text


def test_one_stray_byte_does_not_stop_a_dictd_database(saved, caplog):
    index, text = write_dictd(saved, {"yawl": "yawl\n  It hasn't sunk.\n"})
    saved(gzip.compress(b"yawl\n  It hasn\xb9t sunk.\n"), text.name)
    assert senses(index, "definition") == [("It hasn\ufffdt sunk.",)]
    assert "has a byte that is no character" in caplog.text


def test_half_of_a_dictd_database_names_the_other(saved):
    index, text = write_dictd(saved, {"yawl": "yawl\n  A boat.\n"})
    saved(gzip.compress(b"yawl"), text.name)
    with pytest.raises(LexstoreError, match=r"d\.index, line 1: the entry lies past the end"):
        read_glossary(index)
    text.unlink()
    with pytest.raises(LexstoreError, match=r"Put .*d\.dict\.dz beside it"):
        read_glossary(index)


def entry(word, pos, *meanings, language="en"):
    return json.dumps({"word": word, "pos": pos, "lang_code": language, "senses": meanings}) + "\n"


def test_wiktionary(saved, caplog):
    rig = {
        "glosses": ["A boat.", "Its rig."],
        "raw_glosses": ["A boat.", "(sailing) Its rig."],
        "topics": ["sailing", "transport"],
        "synonyms": [{"word": "dandy"}],
        "examples": [
            {"text": "Lo, a yawl", "type": "quotation"},
            {"text": "A yawl.", "type": "example"},
        ],
    }
    path = saved(
        entry("yawl", "noun", {"glosses": ["A boat."]})
        + entry("yawls", "noun", {"glosses": ["plural of yawl"], "form_of": [{"word": "yawl"}]})
        + entry("yole", "noun", {"glosses": ["yawl"]}, language="fr")
        + entry("ahoy", "intj", {"glosses": ["Hello."]})
        + entry("yawl", "noun", rig)
    )
    assert senses(path, "sense_id", "definition", "synonyms", "domain", "example") == [
        ("yawl-noun-1", "A boat.", None, None, None),
        ("yawl-noun-2", "(sailing) Its rig.", ["dandy"], "sailing", "A yawl."),
    ]
    assert caplog.text.count("left out") == 3


def other_form(word, target, kind):
    gloss = f"{kind.capitalize()} of {target}."
    return entry(word, "noun", {"glosses": [gloss], "tags": [kind], "alt_of": [{"word": target}]})


def test_wiktionarys_other_forms_are_words_for_their_targets(saved, caplog):
    harbor = {"glosses": ["A haven."], "examples": [{"text": "A safe harbor."}]}
    path = saved(
        other_form("harbour", "harbor", "alternative")
        + entry("harbor", "noun", harbor)
        + entry("harbor", "verb", {"glosses": ["To shelter."]})
        + other_form("harber", "harbor", "misspelling")
        + other_form("colour", "color", "alternative")
        + '{"title": "foo", "redirect": "bar", "pos": "hard-redirect"}\n'
    )
    assert senses(path, "sense_id", "synonyms", "example") == [
        ("harbor-noun-1", ["harbour"], "A safe harbor."),
        ("harbor-verb-1", None, None),
        ("colour-noun-1", ["color"], None),
    ]
    for reason in ("became synonyms", "are misspellings", "are redirects"):
        assert f"left out entries that {reason}" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        'format-version: 1.4\n\n[Term]\nid: X:1\nname: yawl\ndef: "a boat" []\n'
        'synonym: "dandy" EXACT []\nis_a: X:2\n',
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n<X:1> a s:Concept; s:broader <X:2>; "
        's:prefLabel "yole"@fr, "yawl"@en; s:altLabel "dandy"@en; s:definition "a boat"@en .',
    ],
    ids=["obo", "skos"],
)
def test_concepts_are_senses(saved, text):
    path = saved(text)
    assert senses(path, "sense_id", "term", "definition", "synonyms") == [
        ("X:1", "yawl", "a boat", ["dandy"])
    ]
    assert read_glossary(path).extras["parent"].to_pylist() == ["X:2"]


def test_an_obsolete_concept_is_counted(saved, caplog):
    text = "[Term]\nid: X:1\nname: yawl\n\n[Term]\nid: X:2\nname: yaul\nis_obsolete: true\n"
    assert senses(saved(f"format-version: 1.4\n\n{text}"), "term") == [("yawl",)]
    assert "left out entries that are obsolete: 1" in caplog.text


def zipped(name, text=""):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
REFUSED = {
    "is a PDF": b"%PDF-1.7\n\xe2\xe3",
    "is a Word document": zipped("word/document.xml"),
    "is an ODS": zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "is a zip archive": zipped("terms.csv"),
    "is an HTML page": "<!doctype html>\n<HTML><p>term,definition",
    "is OWL/XML": f'<?xml version="1.0"?>\n<Ontology {RDF}></Ontology>',
    "is a WN-LMF wordnet": gzip.compress(b"<LexicalResource>\n</LexicalResource>"),
    "is XML that starts with <terms>": "<terms><term>yawl</term></terms>",
    "line 7: not valid XML": TBX_3.replace("dandy", "R&D"),
    "line 2: not an entry": entry("yawl", "noun", {"glosses": ["A boat."]}) + '{"word": ',
}


@pytest.mark.parametrize("said", REFUSED)
def test_what_cannot_be_read_is_named(saved, said):
    with pytest.raises(LexstoreError, match=f"input,? {said}"):
        read_glossary(saved(REFUSED[said]))


def test_a_table_that_starts_with_a_tag_is_no_xml(saved):
    assert senses(saved("<br>\tnoun\tt.1\ta line break\n"), "term") == [("<br>",)]
