"""Taking entries apart. The expected parts are what a reader of each entry would point to."""

import pytest

from lexstore.placement.entries import parse_entry


@pytest.mark.parametrize(
    ("term", "written", "plain"),
    [
        ("yawl", "(nautical) a small boat", "a small boat"),
        ("yawl", "[Naut.] (archaic) a small boat", "a small boat"),
        ("yawl", "Sailing: a small boat", "a small boat"),
        ("yawl", "In sailing, a small boat", "a small boat"),
        ("yawl", "1. a small\n boat", "a small boat"),
        ("yawl", "<sailing> /yawl/ n. a small {boat}", "a small boat"),
        ("yawl", "a <i>small</i> [[sailboat|boat]] &amp; its **rig**", "a small boat & its rig"),
        ("yawl", "a small [boat](boats.html)", "a small boat"),
        ("yawl", "A yawl is a small boat", "a small boat"),
        ("yawl", "Yawls are small boats", "small boats"),
        ("yawl", "The term yawl refers to a small boat", "a small boat"),
        ("yawl", "A yawl, or dandy, is a small boat", "a small boat"),
        ("DC motor", "A DC motor (DCM) is a motor", "a motor"),
        ("boat", "a dish in which a gravy boat is kept", "a dish in which a gravy boat is kept"),
        ("yawl", "a mast is missing", "a mast is missing"),
        ("yawl", "(nautical)", "(nautical)"),
        ("yawl", "(a small boat with two masts).", "(a small boat with two masts)."),
        ("warily", "In a slow, careful manner.", "In a slow, careful manner."),
        ("warily", "in a careful way, without haste", "in a careful way, without haste"),
        ("keel", "In a ship, the lowest beam", "the lowest beam"),
        ("yawl", "See {ketch}.", "ketch."),
        ("glimpse", "see briefly", "see briefly"),
        ("yawl", None, None),
    ],
)
def test_what_comes_before_the_genus_is_dropped(term, written, plain):
    assert parse_entry(term, written).definition == plain


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        ("<person> A sailor.", ["person"]),
        ("(Law) A writ.", ["law"]),
        ("Medicine: a rash", ["medicine"]),
        ("In marine insurance, a loss", ["marine insurance"]),
        ('<tool> (Or "spanner") A wrench.', ["tool"]),
        ("[From the name of the ship that first had one] A winch.", []),
    ],
)
def test_labels_are_kept(written, labels):
    assert parse_entry("x", written).labels == labels


@pytest.mark.parametrize(
    ("term", "written", "alias"),
    [
        ("local area network", "(LAN) A network in one building.", "LAN"),
        ("CPU", "Central Processing Unit.", "Central Processing Unit"),
        ("POW", "A prisoner of war.", "prisoner of war"),
        ("wrench", '(Or "spanner") A tool.', "spanner"),
        ("lorry", "Same as {truck}, but British.", "truck"),
        ("lorry", "Abbreviation of motor lorry", "motor lorry"),
        ("puma", "A large cat; -- called also cougar.", "cougar"),
        ("bed frame", None, "bedframe"),
        ("icecream", None, "ice cream"),
        ("colouriser", None, "colourizer"),
    ],
)
def test_other_names_are_found(term, written, alias):
    assert alias in parse_entry(term, written).aliases


def test_a_lone_genus_is_no_synonym():
    assert parse_entry("beagle", "A dog.").short_clauses == []
    assert parse_entry("row", "A quarrel; a dispute.").short_clauses == ["quarrel", "dispute"]


def test_a_label_is_no_other_name():
    assert parse_entry("tort", "(Law) A civil wrong.").aliases == []


def test_a_long_entry_is_cut_after_a_sentence():
    entry = parse_entry("yawl", "A small boat. " + "It has a long history, " * 30)
    assert entry.definition == "A small boat"
