import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexstore.ingest.wordnets.glosses import split_gloss


@pytest.mark.parametrize(
    "gloss",
    [
        'promise of reward as in "carrot and stick"',
        'on one\'s part (usually expressed as "on behalf of" rather than "in behalf of")',
        'a report of the exact words (e.g., "he said so"; "she did not")',
        'not bright; "dirty" is often used in combination',
        'a person; "one" and "other" are archaic',
        'words such as "a", "an", and "the"',
        '"ditto" written as a sign',
    ],
)
def test_a_quotation_inside_a_definition_stays(gloss):
    assert split_gloss(gloss) == (gloss, [])
    assert split_gloss(f'{gloss}; "in use";') == (gloss, [("in use", "")])


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ('go under, "it sank"; "a; b"', "go under", ["it sank", "a; b"]),
        ('push :"he did" or "she did", "we did"', "push", ["he did", "she did", "we did"]),
        ('reach a goal, e.g., "make the team"', "reach a goal", ["make the team"]),
        ('present (at a meeting) "attendant men"', "present (at a meeting)", ["attendant men"]),
        ('so; "do it thus"; (`thusly\' is rare)', "so; (`thusly' is rare)", ["do it thus"]),
        ('a president; "he spoke" (1858-1919)', "a president; (1858-1919)", ["he spoke"]),
        ('dryly; "I know," he said dryly', "dryly", ['"I know," he said dryly']),
        ('a sign; "the "peace sign" of 1958"', "a sign", ['the "peace sign" of 1958']),
        ('with toes; "long-toed; "five-toed"', "with toes", ["long-toed", "five-toed"]),
        ('ancient; "classical Greek', "ancient", ["classical Greek"]),
        ('utter; drop names"; "drop a hint"', "utter", ["drop names", "drop a hint"]),
        ('a post office"', "a post office", []),
        ('side; "I"m against"; "with us"', "side", ['I"m against', "with us"]),
    ],
)  # fmt: skip
def test_examples_are_found_however_they_are_punctuated(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, [(example, "") for example in examples])


def test_credits_go_with_their_examples():
    gloss = 'weird; "one"- John Galsworthy; "two"; "three" (Matthew 7:12); "four" H.L.Mencken'
    assert split_gloss(gloss) == (
        "weird",
        [
            ("one", "John Galsworthy"),
            ("two", ""),
            ("three", "Matthew 7:12"),
            ("four", "H.L.Mencken"),
        ],
    )


@given(st.text('X";:,() -`', max_size=25))
def test_no_letter_is_lost_or_repeated(gloss):
    definition, examples = split_gloss(gloss)
    assert (definition + "".join(map("".join, examples))).count("X") == gloss.count("X")
