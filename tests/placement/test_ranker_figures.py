"""The table that `scripts/train DATA ranker` prints."""

from miniature import synset_id
from training.ranker import evidence_for
from training.ranker_figures import HEADINGS, print_figures

from lexstore.db.database import Database
from lexstore.inference import shipped
from lexstore.placement.ranker.examples import Example
from lexstore.placement.ranker.model import NETWORK, shortlisted
from lexstore.placement.ranker.options import options_from

RIGHT = Example("tiger", "n", "a feline with a striped coat", "attach", [synset_id("feline.n")])
WRONG = Example("dash", "v", "run a short way", "attach", [synset_id("sing.v")])


def test_each_row_counts_its_own_senses(mini, capsys):
    mini.encode()
    db = Database(mini.path)
    sets = {"attach, new headword": [RIGHT] * 9, "attach, known headword": [WRONG] * 3}
    evidence = evidence_for(db, [example for members in sets.values() for example in members])
    options, scores = shortlisted(options_from(evidence), shipped(NETWORK).read_bytes())
    print_figures(db, sets, evidence, options, scores)
    lines = capsys.readouterr().out.splitlines()[2:]
    table = [dict(zip(HEADINGS, line[2:-2].split(" | "), strict=True)) for line in lines]
    assert [(row["Senses"], row["Count"], row["Exact"], row["Both"]) for row in table[:3]] == [
        ("attach", "12", "0.750", "0.750"),
        ("attach, nouns", "9", "1.000", "1.000"),
        ("attach, verbs", "3", "0.000", "0.000"),
    ]
