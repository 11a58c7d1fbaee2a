"""A tree as a table: which lines of the user's file change, and that it reads back as the store."""

import csv
import datetime
import io

import pytest
import xlsxwriter
from edited_trees import edit_at_random, exported, in_file, in_store, without_ids
from helpers import rows, saved
from python_calamine import CalamineWorkbook
from small_taxonomies import OBO

from lexstore import Store

PARENTS = """A title\r
\r
code;Name;Parent;owner\r
007;Home;;ann\r
"010"; Kitchen ;007;"two\r
lines"\r
011;Kettles;010;=A1\r
020;Garden;007;bo\r
"""
LABELS = 'term,parent,synonyms\nland,,\nbog,water,"mire, moss"\nwater,,\nbog,land,\npond,water,\n'
TIERS = (
    "id\tparent\tTier 1\tTier 2\n1\t\tHome\t\n2\t1\tHome\tKitchen\n3\t\tToys\t\n4\t3\tToys\tDolls\n"
)
PATHS = "path,sku\nMen/Shoes/Boots,1\nMen/Shoes/Clogs,2\nMen/Hats,3\nWomen/Hats,4\n"
OUTLINE = "level 1,level 2,owner\nHome,,ann\n,Kitchen,bo\n,Garden,cy\nToys,,\n,Dolls,\n"
LIST = "# Version 1\n1 - Animals\n2 - Animals > Food, Dry\n3 - Arts\n4 - Arts > Paint\n"
TABLES = {
    "parents.csv": PARENTS,
    "labels.csv": LABELS,
    "tiers.tsv": TIERS,
    "paths.csv": PATHS,
    "outline.csv": OUTLINE,
    "list.txt": LIST,
}


@pytest.fixture
def table(ingested):
    return lambda name: ingested(name, TABLES[name])


def text(store, **options):
    """The export, once it has proved equal to the store."""
    path = exported(store, "table", **options)
    assert without_ids(in_file(path)) == without_ids(in_store(store))
    return path.read_bytes().decode("utf-8-sig")


def test_a_plain_export_gives_the_same_bytes(table, tmp_path):
    paths = table("tiers.tsv").export(tmp_path / "out")
    assert (paths[0].name, paths[0].read_text()) == ("taxonomy.tsv", TIERS)


def test_only_the_edited_cells_change(table):
    store = table("parents.csv")
    store.edit("Kitchen", label="Cooking; baking")
    store.edit("Kettles", parents="Garden")
    store.accept([{"id": "012", "term": "=Pans", "parent": "010"}])
    assert text(store) == (
        PARENTS.replace(" Kitchen ", '"Cooking; baking"').replace(
            "011;Kettles;010;=A1\r\n", "012;'=Pans;010;\r\n011;Kettles;020;=A1\r\n"
        )
    )


def test_parents_by_label_and_a_row_for_each(table):
    store = table("labels.csv")
    store.edit("water", label="wetland")
    store.edit("bog", parents="wetland")
    store.edit("pond", parents=["wetland", "land"])
    store.accept([{"term": "fen", "same_as": "bog"}])
    assert text(store).splitlines()[1:] == [
        "land,,",
        'bog,wetland,"mire, moss, fen"',
        "wetland,,",
        "pond,wetland,",
        "pond,land,",
    ]


def test_levels_beside_the_parents_follow_them(table):
    store = table("tiers.tsv")
    store.edit("Toys", parents="Home", label="Games")
    assert text(store).splitlines() == [
        "id\tparent\tTier 1\tTier 2\tTier 3",
        "1\t\tHome\t\t",
        "2\t1\tHome\tKitchen\t",
        "3\t1\tHome\tGames\t",
        "4\t3\tHome\tGames\tDolls",
    ]


def test_paths_keep_their_separator_and_their_order(table):
    store = table("paths.csv")
    store.edit("Shoes", parents="Women", label="Footwear")
    store.accept([{"term": "Caps", "parent": "Men"}])
    assert text(store).splitlines()[1:] == [
        "Women/Footwear/Boots,1",
        "Women/Footwear/Clogs,2",
        "Men/Hats,3",
        "Women/Hats,4",
        "Men/Caps,",
    ]


def test_a_row_of_an_outline_moves_to_its_new_branch(table):
    store = table("outline.csv")
    store.edit("Kitchen", parents="Toys")
    store.edit("Home", label="House")
    assert text(store).split()[3:] == [
        "House,,ann",
        ",Garden,cy",
        "Toys,,",
        ",Dolls,",
        ",Kitchen,bo",
    ]


def test_a_list_stays_one_until_it_needs_a_column(table, caplog):
    store = table("list.txt")
    store.edit("Animals", label="Pets")
    store.accept([{"id": "5", "term": "Leads", "parent": "Pets"}])
    assert text(store) == LIST.replace("Animals", "Pets").replace("3 -", "5 - Pets > Leads\n3 -")
    store.edit("Paint", definition="It colours.")
    assert text(store).splitlines()[:3] == ["# Version 1,,", "id,path,definition", "1,Pets,"]
    assert "columns that list.txt lacks: definition" in caplog.text


def test_a_merged_concept_keeps_its_row(table):
    store = table("parents.csv")
    store.edit("Kitchen", same_as="Garden")
    assert text(store).split("\r\n")[2:-1] == [
        "code;Name;Parent;owner;synonyms;obsolete;replaced_by",
        "007;Home;;ann;;;",
        '"010"; Kitchen ;007;"two',
        'lines";;true;020',
        "011;Kettles;020;=A1;;;",
        "020;Garden;007;bo;Kitchen;;",
    ]


def test_ids_are_added_only_where_paths_would_be_misread(table):
    store = table("paths.csv")
    store.edit("Clogs", parents=["Shoes", "Women"])
    written = list(csv.DictReader(io.StringIO(text(store))))
    clogs = [(row["path"], row["sku"]) for row in written if row["id"] == "Clogs"]
    assert clogs == [("Men/Shoes/Clogs", "2"), ("Women/Clogs", "2")]
    store.edit("Boots", label="Boots/Wellingtons")
    assert text(store).splitlines()[0] == "path,sku,id,term,parent_id"


def test_a_removed_row_with_values_of_its_own_is_named(ingested, caplog):
    store = ingested("t.csv", "term,parent,note\na,,\nb,,\nc,a,x\nc,b,y\n")
    store.edit("c", parents="a")
    assert text(store).endswith("c,a,x\n")
    assert "t.csv, line 5: the concept no longer has this place" in caplog.text


def test_chosen_columns_are_remembered(tmp_path):
    store, columns = Store(tmp_path / "s.duckdb"), {"level1": "Order", "level2": "Family"}
    store.ingest_taxonomy(saved(tmp_path / "t.csv", "Order,Family\nOwls,Barn\n"), columns=columns)
    (tmp_path / "t.csv").unlink()
    store.accept([{"term": "Tyto", "parent": "Barn"}])
    path = exported(store, "table")
    assert path.read_text() == "Order,Family,level 3\nOwls,Barn,\nOwls,Barn,Tyto\n"


def cells(path, title):
    book = CalamineWorkbook.from_path(path)
    return book.get_sheet_by_name(title, load_merged_cells=False).to_python()


def test_a_workbook_keeps_its_sheets_and_the_types_of_its_cells(tmp_path):
    day = datetime.date(2020, 5, 1)
    tree = [["id", "term", "parent", "since"], [1, "Home", "", day], [2, "007", 1, 2.5]]
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        book.add_worksheet("Notes").write_row(0, 0, ["kept", 3])
        sheet = book.add_worksheet("Tree")
        for number, row in enumerate(tree):
            sheet.write_row(number, 0, row)
    store = Store(tmp_path / "s.duckdb")
    store.ingest_taxonomy(f"{tmp_path}/t.xlsx#Tree")
    assert exported(store, "table").read_bytes() == (tmp_path / "t.xlsx").read_bytes()
    store.edit("Home", label="=1+1")
    path = exported(store, "table")
    tree[1][1] = "=1+1"
    assert (cells(path, "Notes"), cells(path, "Tree")) == ([["kept", 3]], tree)
    assert text(store, format="csv").split()[1:] == ["1,'=1+1,,2020-05-01", "2,007,1,2.5"]


def test_text_stays_text_in_a_workbook(table):
    path = exported(table("parents.csv"), "table", format="xlsx")
    assert cells(path, "taxonomy")[5] == ["011", "Kettles", "010", "=A1"]


def test_any_other_tree_has_the_usual_columns(ingested, caplog):
    store = ingested("tree.obo", OBO)
    assert text(store).splitlines() == [
        "id,term,definition,parents,synonyms,broad_synonyms,obsolete,replaced_by",
        'HAB:001,wetland,"Land that is ""wet"" ! all year.",,,,,',
        "HAB:002,forest,,,,,,",
        'HAB:003,Swamp,,"HAB:001; HAB:002",wet forest,wetland,,',
        "HAB:005,Everglades,,HAB:003,,,,",
        "HAB:004,morass,,,,,true,",
        "HAB:020,,,,,,true,HAB:002",
    ]
    assert "Everglades has a plain parent" in caplog.text


def test_a_table_that_an_older_store_did_not_keep(table, caplog):
    store = table("outline.csv")
    with store._db.write() as connection:
        connection.execute("update taxonomy_source set content = '', file_name = null")
    assert text(store).startswith("id,term,definition,parents,synonyms\nHome,Home,,,\n")
    assert "Ingest the file again" in caplog.text


def test_an_obsolete_concept_with_no_id_is_not_doubled(table):
    store = table("labels.csv")
    store.accept([{"id": "T-1", "term": "fen", "parent": "land"}])
    store.edit("fen", obsolete=True)
    store.ingest_taxonomy(exported(store, "table"))
    assert rows(store, "select label from obsolete_concepts") == [("fen",)]


def check_round_trip(store, seed, count):
    edit_at_random(store, seed, count, lambda number, _: f"N{number}", ("exact", "narrow"))
    expected = without_ids(in_store(store))
    path = exported(store, "table")
    assert without_ids(in_file(path)) == expected
    store.ingest_taxonomy(path)
    assert without_ids(in_store(store)) == expected
    assert rows(store, "from changes where status = 'waiting'") == []


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_after_any_edits_a_table_reads_back_as_the_store(table, name, seed):
    check_round_trip(table(name), seed, 6)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["taxonomy/UAT.csv", "trees/iab-content.tsv"])
def test_a_published_table_reads_back_as_the_store(data, tmp_path, name):
    store = Store(tmp_path / "store.duckdb")
    store.ingest_taxonomy(data / name)
    check_round_trip(store, 1, 40)


def test_other_languages_go_to_their_own_columns(ingested):
    store = ingested("t.csv", "id,prefLabel@en,prefLabel@de,parent\n1,water,Wasser,\n")
    store.accept(
        [{"id": "2", "term": "pond", "term@de": "Teich", "term@fr": "mare", "parent": "1"}]
    )
    assert text(store).splitlines() == [
        "id,prefLabel@en,prefLabel@de,parent,term@fr",
        "1,water,Wasser,,",
        "2,pond,Teich,1,mare",
    ]


def test_a_table_is_edited_in_its_working_language(tmp_path):
    table = saved(
        tmp_path / "t.csv", "id,term@en,term@de,parent\n1,water,Wasser,\n2,pond,Teich,1\n"
    )
    store = Store(tmp_path / "s.duckdb")
    store.ingest_taxonomy(table, lang="de")
    store.edit("Teich", label="Weiher")
    assert exported(store, "table").read_text().splitlines()[2] == "2,pond,Weiher,1"


def test_a_column_of_active_rows_marks_the_obsolete_ones(ingested):
    store = ingested("t.csv", "id,term,parent,active\n1,water,,yes\n2,pond,1,yes\n")
    store.edit("pond", obsolete=True)
    store.accept([{"id": "3", "term": "lake", "parent": "1"}])
    assert text(store).splitlines()[2:] == ["2,pond,1,no", "3,lake,1,yes"]
