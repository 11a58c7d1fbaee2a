"""Runs of every kind on the miniature wordnet, few enough to score by hand."""

AWKWARD_TERMS = ["<script>", "=1+1", "-ism", "O'Brien; --", 'café "\\" & 猫', "</script><b>"]
GLOSSARY = [
    {"term": "espresso", "pos": "n", "definition": "a strong drink brewed from roasted beans"},
    {"term": "zzz", "pos": "n", "definition": "qqq"},
    *(
        {"term": term, "pos": "n", "definition": f"{term} is a feline with spotted fur"}
        for term in AWKWARD_TERMS
    ),
]
# duluth2 finds coffee, then cheetah, which is wrong, then nothing.
KEYED = [
    GLOSSARY[0] | {"synset": "coffee.n.01", "operation": "attach"},
    {
        "term": "leopard",
        "pos": "n",
        "definition": "it has spotted fur",
        "synset": "lion.n.01",
        "operation": "merge",
    },
    GLOSSARY[1] | {"synset": "food.n.01", "operation": "attach"},
]
TRIPLES = [
    {"concept1": "lion", "concept2": "cheetah", "attribute": "mane", "label": True},
    {"concept1": "cheetah", "concept2": "lion", "attribute": "mane", "label": False},
    {"concept1": "dog", "concept2": "<script>", "attribute": "tail", "label": True},
]
PLACED, EVALUATED, BASELINE, SWEPT, JUDGED = range(1, 6)


def fill(store):
    store.place_batch(GLOSSARY, system="duluth2", top=3)
    store.evaluate_placements(KEYED, systems=["duluth2", "first-word"])
    store.evaluate_sweep(KEYED, sizes=[1, 9])
    answers = [triple | {"label": triple["concept1"] == "lion"} for triple in TRIPLES]
    store.evaluate_attributes(TRIPLES, answers=answers)
    store.accept(
        [GLOSSARY[0] | {"parent": "coffee.n.01", "same_as": None}]
        + [sense | {"parent": "feline.n.01", "same_as": None} for sense in GLOSSARY[2:]]
        + [{"term": "java", "pos": "n", "definition": "x", "parent": None, "same_as": "coffee"}]
    )
