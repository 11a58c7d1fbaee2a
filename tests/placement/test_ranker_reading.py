"""How the ranker reads a definition. The expected readings are grammar, not its output."""

import pyarrow as pa
import pytest


def ask(store, query, **columns):
    item = {name: pa.array([value], pa.string()) for name, value in columns.items()}
    rows = store.sql(query, tables={"asked_item": pa.table({"item": [0], **item})})
    return rows.column(0).to_pylist()


@pytest.mark.parametrize(
    ("pos", "definition", "genus"),
    [
        ("n", "A small sailing boat with two masts.", ["boat"]),
        ("n", "a kind of oak found in Spain", ["oak"]),
        ("n", "any of various large ducks of the north", ["ducks"]),
        ("n", "a term for a sailor", ["sailor"]),
        ("n", "a ring-shaped cake", ["cake"]),
        ("n", "a farm implement used to remove weeds", ["implement"]),
        ("n", "a small, round, or square advertisement on a page", ["advertisement"]),
        ("n", "shares held by the founders", ["shares"]),
        ("n", "The state or quality of being stocky", []),
        ("v", "To remove a tag from a post", ["remove"]),
    ],
)
def test_the_genus_is_the_head_of_the_first_phrase(wordnet, pos, definition, genus):
    query = "select word from definition_words('asked_item') where role = 'genus'"
    assert ask(wordnet, query, pos=pos, definition=definition) == genus


@pytest.mark.parametrize(
    ("term", "definition", "pos"),
    [
        ("run", "A score in baseball", "n"),
        ("dog", "To follow closely", "v"),
        ("unfriend", "remove from a list of friends", "v"),
        ("feline", "of or relating to cats", "a"),
        ("hangrily", "in an irritable manner", "r"),
        ("lowkey", "in a quiet or restrained manner", "r"),
        ("somewhat", "to a small degree", "r"),
        ("sea kayak", None, "n"),
        ("gamify", None, "v"),
    ],
)
def test_a_missing_part_of_speech_is_inferred(encoded, term, definition, pos):
    assert encoded.place(term, definition)[0].pos == pos
