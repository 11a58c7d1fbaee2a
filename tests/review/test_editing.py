"""Moving, relabelling, redefining and merging concepts, and making them obsolete."""

import pytest
from helpers import rows
from hierarchies import assert_derived_tables_are_current, main_tables, parents

from lexstore import LexstoreError

H = "https://example.org/habitats/"


def test_a_wordnets_synset_is_moved_relabelled_and_redefined_and_each_is_undone(mini):
    states = [main_tables(mini)]
    for edit in (
        {"parents": ["pet.n.01", "tool.n.01"]},
        {"label": "mouser"},
        {"definition": "a hunter of mice"},
    ):
        mini.edit("feline.n.01", **edit)
        states.append(main_tables(mini))
    feline = mini.synset("feline.n.01")
    assert (feline.name, feline.lemmas) == ("mouser.n.01", ("mouser", "feline"))
    assert feline.definition == "a hunter of mice"
    assert parents(mini, "mouser.n.01") == ["pet.n.01", "tool.n.01"]
    assert [below.name for below in mini.hyponyms("carnivore.n.01")] == ["dog.n.01"]
    # cat, mouser, tool, saw: three links.
    assert mini.similarity("cat.n.01", "saw.n.01", "path").score == 1 / 4
    assert_derived_tables_are_current(mini)
    for state in reversed(states[:-1]):
        mini.undo()
        assert main_tables(mini) == state
    assert_derived_tables_are_current(mini)


def test_a_word_of_the_synset_becomes_its_label_and_keeps_its_key(mini):
    keys = rows(mini, "select lemma, sense_key from senses order by all")
    mini.edit("animal.n.01", label="beast")
    mini.accept([{"term": "critter", "same_as": "beast"}])
    assert mini.synset("beast.n.01").lemmas == ("beast", "animal", "critter")
    mini.undo(1)
    assert mini.synset("animal.n.01").lemmas == ("animal", "beast", "critter")
    mini.undo()
    assert rows(mini, "select lemma, sense_key from senses order by all") == keys


def test_a_synset_moved_under_an_accepted_one_is_no_commoner_than_it(mini):
    mini.accept(
        [{"term": "big cat", "parent": "feline"}, {"existing": "lion", "parent": "big cat"}]
    )
    assert parents(mini, "lion.n.01") == ["big_cat.n.01"]
    assert 0 < mini.similarity("lion.n.01", "big_cat.n.01", "lin").score <= 1
    mini.edit("cheetah", parents="big cat")
    with pytest.raises(LexstoreError, match="cheetah would lose big cat"):
        mini.undo(1)
    assert_derived_tables_are_current(mini)


def test_an_instance_stays_one_when_it_is_moved(mini):
    mini.edit("Dylan", parents="person")
    assert rows(mini, "select parent_id from hypernyms where is_instance") == [("00000021-n",)]


def test_an_edit_of_an_accepted_sense_outlasts_its_unchanged_row(mini):
    review = [{"term": "pup", "definition": "a young dog", "parent": "dog.n.01"}]
    mini.accept(review)
    mini.edit("pup", parents="pet", label="whelp")
    assert mini.accept(review)["change"].to_pylist() == ["unchanged"]
    assert rows(mini, "select term, target_id from accepted_senses") == [("whelp", "00000004-n")]


@pytest.mark.parametrize(
    ("concept", "edit", "message"),
    [
        ("animal", {"parents": "lion"}, "cycle: animal under lion under feline under carnivore"),
        ("lion", {"parents": "run.v.01"}, "the pos of lion is noun"),
        ("good.a.01", {"parents": "bad"}, "adjective, so it has no parent"),
        ("lion", {"same_as": "cat"}, "only a taxonomy's concepts"),
        ("lion", {"obsolete": True}, "only a taxonomy's concepts"),
        ("dog", {"label": "hound"}, "'dog' has 2 senses"),
        ("lion", {"label": " "}, "The label is empty"),
        ("lion", {}, "Say what to change"),
    ],
)
def test_edits_that_are_refused(shared_mini, concept, edit, message):
    with pytest.raises(LexstoreError, match=message):
        shared_mini.edit(concept, **edit)


def test_a_merged_concept_gives_its_words_and_children_and_points_to_the_other(habitats, caplog):
    before = main_tables(habitats)
    changes = habitats.edit("forest", same_as="grassland")
    assert changes["kind"].to_pylist() == ["add synonym"] * 2 + ["move"] * 3 + ["merge"]
    assert habitats.synset("grassland").lemmas == ("grassland", "forest", "woodland")
    assert parents(habitats, "swamp") == ["wetland", "grassland"]
    assert habitats.synset(f"{H}h006").name == "grassland"
    assert f"forest ({H}h006) is obsolete, and grassland replaces it" in caplog.text
    assert len(habitats.edit("forest", same_as="grassland")) == 0
    assert_derived_tables_are_current(habitats)
    habitats.undo()
    assert main_tables(habitats) == before


def test_a_concept_is_merged_into_one_below_it(habitats):
    habitats.edit("habitat", same_as="bog")
    assert parents(habitats, "forest") == ["bog"]
    assert parents(habitats, "bog") == ["wetland"]
    assert parents(habitats, "wetland") == []


def test_the_children_of_an_obsolete_concept_move_up(habitats):
    habitats.edit("wetland", obsolete=True)
    habitats.edit("meadow", obsolete=True)
    assert_derived_tables_are_current(habitats)
    assert parents(habitats, "swamp") == ["habitat", "forest"]
    with pytest.raises(LexstoreError, match="is obsolete, and nothing replaces it"):
        habitats.synset("wetland")
    with pytest.raises(LexstoreError, match="is obsolete, and nothing replaces it"):
        habitats.edit("wetland", label="mire")


def test_a_replacement_takes_the_children_but_not_the_words(habitats):
    habitats.edit("grassland", obsolete=True, same_as="forest")
    assert parents(habitats, "meadow") == ["forest"]
    assert habitats.synset("forest").lemmas == ("forest", "woodland")


def test_rows_edit_concepts_and_a_second_time_change_nothing(habitats, tmp_path):
    (file := tmp_path / "edits.csv").write_text(
        "existing,term,definition,parent,same_as,obsolete,narrow_synonyms,source,creator\n"
        "bog,mire,,,,,raised bog,,\n"
        "marsh,,A grassy wetland.,grassland,,,,a book,the keeper\n"
        "prairie,,,,meadow,,,,\n"
        "rainforest,,,,,yes,,,\n"
        ",fen,,mire,,,,,\n"
    )
    assert habitats.accept(file)["change"].to_pylist() == ["changed"] * 4 + ["added"]
    assert set(habitats.accept(file)["change"].to_pylist()) == {"unchanged"}
    assert (parents(habitats, "fen"), habitats.lookup("bog")) == (["mire"], [])
    assert rows(habitats, "select lemma, scope from synonym_scopes") == [("raised bog", "narrow")]
    query = "select definition_source, creator from changes where kind = 'redefine'"
    assert rows(habitats, query) == [("a book", "the keeper")]


def test_an_edit_in_sql_joins_the_log_and_outlasts_undo(habitats):
    habitats.accept([{"term": "fen", "parent": "bog"}])
    habitats.sql(
        f"update relations set target_id = '{H}h006' "
        f"where source_id = '{H}h004' and relation = 'hypernym';"
        "update senses set lemma = 'mead' where lemma = 'meadow'",
        write=True,
    )
    query = "select kind, synset, source from changes where acceptance_id is null"
    assert rows(habitats, query) == [("move", "bog", "SQL"), ("relabel", "mead", "SQL")]
    assert "bog" in [child.name for child in habitats.hyponyms("forest")]
    habitats.undo(all=True)
    assert (parents(habitats, "bog"), habitats.lookup("fen")) == (["forest"], [])


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("update synsets set category = 'mine'", "an export could not keep"),
        ("update synsets set name = 'mire' where name = 'bog'", "an export could not keep"),
        (f"insert into relations values ('{H}h001', 'hypernym', '{H}h004', 9, 'wordnet')", "cycle"),
        ("delete from change_log; delete from release_concepts", "needs release_concepts"),
    ],
)
def test_an_edit_in_sql_that_the_log_cannot_hold_is_refused(habitats, query, message):
    before = main_tables(habitats)
    with pytest.raises(LexstoreError, match=message):
        habitats.sql(query, write=True)
    assert main_tables(habitats) == before


def test_a_wordnets_edit_in_sql_outlasts_later_changes_of_that_synset(mini):
    mini.accept([{"term": "moggy", "same_as": "cat"}])
    mini.sql("update synsets set definition = 'mine' where name = 'cat.n.01'", write=True)
    mini.edit("cat", label="moggy")
    with pytest.raises(LexstoreError, match="relabelled or redefined"):
        mini.sql("update synsets set definition = '' where name = 'moggy.n.01'", write=True)
    mini.undo(all=True)
    assert mini.synset("cat.n.01").definition == "mine"


def test_an_edit_is_not_undone_from_under_a_later_one_of_the_same_kind(habitats):
    habitats.edit("bog", parents="forest")
    habitats.edit("bog", parents="grassland")
    habitats.edit("bog", definition="peaty")
    with pytest.raises(
        LexstoreError, match=r"a later change to bog \(move\) rests on it.*undo\(2\)"
    ):
        habitats.undo(1)
    habitats.undo(2)
    assert (parents(habitats, "bog"), habitats.synset("bog").definition) == (["forest"], "peaty")


def test_the_label_of_a_merged_concept_does_not_edit_the_concept_that_took_it(habitats):
    habitats.edit("prairie", same_as="meadow")
    merged = main_tables(habitats)
    assert len(habitats.edit("prairie", obsolete=True)) == 0
    for edit in {"label": "steppe"}, {"parents": "forest"}, {"same_as": "bog"}:
        with pytest.raises(LexstoreError, match=r"prairie .* is obsolete, and meadow"):
            habitats.edit("Prairie", **edit)
    assert main_tables(habitats) == merged


def test_a_move_in_sql_takes_the_child_from_its_old_parent(habitats):
    move = f"update relations set target_id = '{H}h006' where source_id = '{H}h004'"
    habitats.sql(move, write=True)
    above = f"select source_id from relations where relation = 'hyponym' and target_id = '{H}h004'"
    assert rows(habitats, above) == [(f"{H}h006",)]


def test_the_children_of_a_synset_deleted_in_sql_move_up(habitats):
    habitats.sql("delete from synsets where name = 'grassland'", write=True)
    assert parents(habitats, "prairie") == ["habitat"]
    assert_derived_tables_are_current(habitats)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("delete from senses where lemma = 'swamp'", "would have no label"),
        ("update senses set lemma = ' ' where lemma = 'bog'", "would have no label"),
        (f"update relations set target_id = 'forest' where source_id = '{H}h004'", "to no concept"),
    ],
)
def test_an_edit_in_sql_that_loses_a_label_or_a_parent_is_refused(habitats, query, message):
    before = main_tables(habitats)
    with pytest.raises(LexstoreError, match=message):
        habitats.sql(query, write=True)
    assert main_tables(habitats) == before
