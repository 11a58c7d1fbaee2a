import json

import openpyxl
from results import AWKWARD_TERMS

GLOSSARY = [
    ("espresso", "noun", "a strong drink brewed from roasted beans"),
    ("leopard", "noun", "it has spotted fur"),
    *((term, "noun", f"{term} is a tool for cutting wood") for term in AWKWARD_TERMS),
]
PARENTS = {"espresso": "coffee", "leopard": "feline"} | dict.fromkeys(AWKWARD_TERMS, "saw")


def test_from_a_glossary_to_wn_and_psql(mini, tmp_path, run, postgres, load_in_wn):
    glossary, review = tmp_path / "glossary.json", tmp_path / "review.xlsx"
    names = ("term", "pos", "definition")
    glossary.write_text(json.dumps([dict(zip(names, row, strict=True)) for row in GLOSSARY]))
    run(mini, "place", "--file", glossary, "--system", "duluth2", "-o", review)

    workbook = openpyxl.load_workbook(review)
    heading, *lines = workbook.active.rows
    rows = [dict(zip((cell.value for cell in heading), line, strict=True)) for line in lines]
    assert [(row["term"].value, row["term"].data_type) for row in rows] == [
        (term, "s") for term in PARENTS
    ]
    for row in rows:
        if row["term"].value == "leopard":
            assert row["synset"].value == "cheetah.n.01"
            row["parent"].value = "feline"
        else:
            row["accept"].value, row["operation"].value = "yes", "attach"
    workbook.save(review)
    run(mini, "accept", review)

    assert "feline" in run(mini, "lookup", "leopard").stdout
    for term, parent in PARENTS.items():
        (sense,) = mini.lookup(term)
        (link,) = mini.hypernyms(sense.synset_id)
        assert (sense.lemma, link.name) == (term, f"{parent}.n.01")

    run(mini, "export", tmp_path / "enriched")
    wordnet, flagged = load_in_wn(tmp_path / "enriched" / "wordnet.xml")
    assert flagged == {}
    for term, parent in PARENTS.items():
        (synset,) = wordnet.synsets(term)
        assert (synset.lemmas(), synset.hypernyms()[0].lemmas()) == ([term], [parent])

    run(mini, "publish", postgres.url)
    published = postgres.psql("""
        select lemma, name
        from lexstore.senses
        join lexstore.hypernym_closure using (synset_id)
        join lexstore.synsets on id = ancestor_id
        where senses.origin = 'accepted' and distance = 1
    """)
    assert sorted(published) == sorted(f"{term}|{parent}.n.01" for term, parent in PARENTS.items())
