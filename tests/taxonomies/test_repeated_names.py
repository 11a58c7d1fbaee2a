"""A name in several paths: one concept in a thesaurus, and one for each place in a shop."""

import pytest
from helpers import saved

from lexstore import LexstoreError
from lexstore.ingest.taxonomies import tables

BOOTS = ["Men > Shoes > Boots", "Women > Shoes > Boots"]
THESAURUS = [
    *(f"{parent} > shore > dune" for parent in ("land", "water")),
    *(f"{parent} > biochemistry > enzymes" for parent in ("biology", "chemistry")),
    *(f"{parent} > opera > aria" for parent in ("music", "arts > theatre")),
]


@pytest.fixture
def parents_in(tmp_path):
    def read(lines, header="path"):
        path = saved(tmp_path / "tree.csv", "\n".join([header, *lines]))
        concepts = tables.read(path, {}).concepts
        return {id: {parent.id for parent in each.parents} for id, each in concepts.items()}

    return read


def test_branches_that_repeat_all_over_a_tree_are_one_concept_each(parents_in):
    found = parents_in(THESAURUS)
    assert found["shore"] == {"land", "water"}
    assert found["opera"] == {"music", "theatre"}
    assert found["aria"] == {"opera"}
    assert parents_in(THESAURUS[::-1]) == found


@pytest.mark.parametrize(
    "others",
    [
        ["Men > Coats > Parkas", "Women > Coats > Parkas", "Women > Dresses"],
        ["Men > Coats > Parkas", "Women > Coats > Capes", *THESAURUS],
    ],
    ids=["departments alike", "a name with other children"],
)
def test_each_department_keeps_its_own_branch(parents_in, others):
    found = parents_in([*BOOTS, *others])
    assert found["Men > Shoes > Boots"] == {"Men > Shoes"}
    assert found["Women > Shoes"] == {"Women"}


@pytest.mark.parametrize(
    "others", [[], ["Men > Suits", "Women > Dresses"], ["Kids > Boys > Shoes > Boots"]]
)
def test_a_file_that_could_be_either_is_refused(parents_in, others):
    message = "line 3: 'Men > Shoes' and 'Women > Shoes' .* the same id .* different ids"
    with pytest.raises(LexstoreError, match=message):
        parents_in([*BOOTS, *others])


def test_two_ids_settle_the_whole_file(parents_in):
    rows = [f"{path}," for path in BOOTS]
    one = parents_in([*rows, "Men > Shoes,s", "Women > Shoes,s"], "path,id")
    assert one == {"Men": set(), "Women": set(), "s": {"Men", "Women"}, "Boots": {"s"}}
    two = parents_in([*rows, "Men > Shoes,m", "Women > Shoes,w"], "path,id")
    assert (two["Men > Shoes > Boots"], two["Women > Shoes > Boots"]) == ({"m"}, {"w"})
