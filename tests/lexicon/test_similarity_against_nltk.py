"""10,000 random pairs for each measure. Every difference must have a cause in docs/similarity.md.

Run with -s to see the counts that the page quotes.
"""

import random
import shutil
from collections import Counter, defaultdict
from math import inf, isclose, log

import pytest
from helpers import id_of

from lexstore import Store
from lexstore.ingest.files import find_corpus


@pytest.fixture(scope="module")
def pairs(wordnet, nltk_wordnet):
    rng, found = random.Random(0), []
    for pos, count in (("n", 7000), ("v", 3000)):
        ids = wordnet.sql("select id from synsets where pos = ? order by id", [pos])[
            "id"
        ].to_pylist()
        synsets = [
            nltk_wordnet.synset_from_pos_and_offset(pos, int(id[:8]))
            for id in rng.choices(ids, k=2 * count)
        ]
        found += zip(synsets[::2], synsets[1::2], strict=True)
    return found


def differences(store, pairs, measure, nltk_score):
    ids = [list(map(id_of, pair)) for pair in pairs]
    ours = store.similarity_batch(ids, measure)["score"].to_pylist()
    for pair, score in zip(pairs, ours, strict=True):
        theirs = nltk_score(*pair)
        if not isclose(score, inf if theirs == 1e300 else theirs, abs_tol=1e-9):
            yield *pair, score


def climbs(synset):
    """The shortest way up to each ancestor, and to itself."""
    return dict(sorted(synset.hypernym_distances(), key=lambda found: -found[1]))


def links_over_the_roots(a, b):
    return a.min_depth() + b.min_depth() + 2


def root_is_farther_in_nltk(a, b):
    return max(climbs(a).values()) + max(climbs(b).values()) + 2 > links_over_the_roots(a, b)


@pytest.mark.parametrize(
    ("measure", "formula"),
    [("path", lambda links: 1 / (links + 1)), ("lch", lambda links: -log((links + 1) / 26))],
)
def test_measures_of_path_length(wordnet, nltk_wordnet, pairs, measure, formula):
    # Known figures for WordNet 3.0, which NLTK would read every synset to find.
    nltk_wordnet._max_depth.update({("n", False): 19, ("v", True): 13})
    found = list(
        differences(wordnet, pairs, measure, getattr(nltk_wordnet, f"{measure}_similarity"))
    )
    print(measure, len(found), "imagined root")
    for a, b, score in found:
        assert a.pos() == "v" and root_is_farther_in_nltk(a, b)
        assert score == pytest.approx(formula(links_over_the_roots(a, b)))


def wup_cause(a, b, score):
    up_a, up_b = climbs(a), climbs(b)
    through = {
        top: 2 * (depth := top.max_depth() + 1) / (up_a[top] + up_b[top] + 2 * depth)
        for top in up_a.keys() & up_b.keys()
    }
    assert score == pytest.approx(
        max(through.values(), default=2 / (links_over_the_roots(a, b) + 2))
    )
    if not through:
        return "imagined root" if root_is_farther_in_nltk(a, b) else None
    tops = a.lowest_common_hypernyms(b, simulate_root=a.pos() == "v", use_min_depth=True)
    top = a if a in tops else tops[0]
    if top not in through:
        return "shared verb root"
    if not isclose(through[top], score):
        return "choice of ancestor"
    is_short = any(s.shortest_path_distance(top) < up[top] for s, up in ((a, up_a), (b, up_b)))
    return "short cut" if is_short else None


def test_wu_palmer(wordnet, nltk_wordnet, pairs):
    found = differences(wordnet, pairs, "wup", nltk_wordnet.wup_similarity)
    causes = Counter(wup_cause(*difference) for difference in found)
    print("wup", dict(causes))
    assert None not in causes


def test_measures_of_information_from_tag_counts(wordnet, nltk_wordnet, pairs):
    counts = {"n": {}, "v": {}}
    for row in wordnet.sql("from information_content").to_pylist():
        counts[row["synset_id"][-1]][int(row["synset_id"][:8])] = row["frequency"]
    roots = wordnet.sql("select id from synsets except select synset_id from hypernyms")["id"]
    for pos, of_pos in counts.items():
        of_pos[0] = sum(of_pos[int(id[:8])] for id in roots.to_pylist() if id[-1] == pos)

    dog = nltk_wordnet.synset("dog.n.01")
    dogs = {dog, *dog.closure(lambda synset: synset.hyponyms() + synset.instance_hyponyms())}
    tags = sum(lemma.count() for synset in dogs for lemma in synset.lemmas())
    assert counts["n"][dog.offset()] == len(dogs) + tags

    assert unexplained(wordnet, nltk_wordnet, pairs, counts) == []


def test_measures_of_information_from_the_brown_corpus(wordnet, nltk_wordnet, pairs, tmp_path):
    corpus = find_corpus("wordnet_ic")
    if corpus is None or not corpus.is_dir():
        pytest.skip("NLTK's wordnet_ic is not installed")
    counts = {"n": defaultdict(float), "v": defaultdict(float)}
    for line in (corpus / "ic-brown.dat").read_text().splitlines()[1:]:
        synset, count, *is_root = line.split()
        counts[synset[-1]][int(synset[:-1])] = float(count)
        counts[synset[-1]][0] += float(count) * bool(is_root)
    with Store(shutil.copy(wordnet.path, tmp_path)) as store:
        store.ingest_information_content("ic-brown.dat")
        assert unexplained(store, nltk_wordnet, pairs, counts) == []


def unexplained(store, nltk_wordnet, pairs, counts):
    found = []
    for measure, name in (("resnik", "res"), ("jcn", "jcn"), ("lin", "lin")):
        theirs = getattr(nltk_wordnet, f"{name}_similarity")
        differing = list(differences(store, pairs, measure, lambda a, b, f=theirs: f(a, b, counts)))
        print(measure, len(differing), "unseen ancestor")
        found += [
            (measure, a, b)
            for a, b, _ in differing
            if all(counts[a.pos()][top.offset()] for top in a.common_hypernyms(b))
        ]
    return found
