"""Reading lexicons from tab files, WN-LMF and WordNet 3.1's files, into one shape."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, table_of
from lexstore.errors import LexstoreError
from lexstore.ingest.files import read_collection
from lexstore.ingest.wordnets.contents import damaged
from lexstore.ingest.wordnets.lmf_elements import Elements
from lexstore.ingest.wordnets.load import read_wordnet
from lexstore.ingest.wordnets.scratch import scratch_database
from lexstore.ingest.wordnets.wordnet30 import ilis_by_id
from lexstore.progress import note
from lexstore.tabular.decoding import decode
from lexstore.tabular.language_codes import language_tag

ENDINGS = (".tab", ".xml", ".xml.gz", ".xml.xz")
SIDE_FILES = ("LICENSE", "data.noun")
# The start of XML, in UTF-8 or UTF-16, of gzip or of xz.
LMF_START = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff\0]*<|\x1f\x8b|\xfd7")
# `synset` is the file's own id, and `written` the spelling by which a word is looked up.
ITEMS = pa.schema(
    dict.fromkeys(["line", "position"], "int32")
    | dict.fromkeys(["synset", "ili", "kind", "text", "written"], "string")
)
FOREIGN = "texts in another language"

TAB_HEADER = re.compile(r'\s*"?#(.*)')
# Some editors turn each tab into four spaces.
TAB = re.compile(r"\t| {4}")
OFFSET = re.compile(r"\d{8}-[a-z]", re.ASCII)
# A row's label is its kind, as in lemma:root, after an optional language.
LABEL = re.compile(r"(?:(?P<language>(?!lemma:)[^:]+):)?(?P<kind>[\w:-]+)")
QUOTED = re.compile(r'"((?:[^"]|"")+)"')
# Rows of any other kind, such as count, pron and lemma:root, are only counted.
KINDS = {
    "lemma": "lemma",
    "lemma:brokenplural": "inflection",
    "def": "definition",
    "exe": "example",
}
NOT_A_ROW = "expected an id, a kind and a text with tabs between, as in 02084071-n ita:lemma cane"

# $1 is the number of the Lexicon element, and $2 its language.
LMF_ITEMS = f"""
    with concepts as materialized (
        select number, line, id as synset, nullif(nullif(ili, 'in'), '') as ili
        from Synset where parent = $1
        qualify row_number() over (partition by id order by number) = 1
    ),
    words as materialized (
        select Sense.*, writtenForm as lemma
        from Sense join Lemma using (parent)
        where parent in (select number from LexicalEntry where parent = $1)
    ),
    texts as (
        select 'definition' as kind, * from Definition
        union all select 'example', * from Example
    ),
    parents as (select number, synset from concepts union all select number, synset from words),
    items (line, position, synset, kind, text, written) as (
        select line, number, synset, 'lemma', lemma, lemma from words
        union all
        select Form.line, words.number, synset, 'inflection', lemma, writtenForm
        from words join Form using (parent)
        union all
        select line, number, null, 'entries with no sense', null, null from LexicalEntry
        where parent = $1 and number not in (select parent from Sense)
        union all
        select line, number, synset, 'id', synset, null from concepts
        union all
        select
            line, texts.number, synset,
            if(split_part(language, '-', 1) <> split_part($2, '-', 1), '{FOREIGN}', kind),
            text, null
        from texts join parents on parents.number = texts.parent
    )
    select items.*, ili from items left join concepts using (synset)
"""
# Sense keys are stable across WordNet versions. A 3.1 synset whose keys lead to several of the
# store's synsets is left unmapped.
WN31_ITEMS = """
    select
        0 as line, 0 as position, theirs.synset_id as synset, 'id' as kind,
        'wn31-' || synset as text, null::text as written,
        case when count(distinct id) = 1 then min(ili) end as ili
    from theirs left join senses using (sense_key) left join synsets on id = senses.synset_id
    group by theirs.synset_id
"""


@dataclass(frozen=True)
class Lexicon:
    """`language` is the file's own code, and `items` has the columns of `ITEMS`."""

    path: Path
    name: str
    language: str
    items: pa.Table
    version: str | None = None
    url: str | None = None
    license: str | None = None
    license_text: str | None = None


def read_lexicons(source: Path, store: DuckDBPyConnection) -> Iterator[Lexicon]:
    side_files = dict(read_collection(source, lambda name: name in SIDE_FILES))
    if any(path.name == "data.noun" and source in path.parents[:2] for path in side_files):
        yield _read_wordnet31(source, store)
        return
    for path, content in read_collection(source, _is_lexicon):
        if path != source and path.name.endswith("-changes.tab"):
            note(f"{path} is skipped: it is a log of changes to a lexicon.")
            continue
        license_text = side_files.get(path.with_name("LICENSE"), b"").decode(errors="replace")
        read = _read_lmf if LMF_START.match(content) else _read_tab
        for lexicon in read(path, content):
            yield replace(lexicon, license_text=license_text or None)


def _is_lexicon(name: str) -> bool:
    # macOS puts a hidden file, with the same ending, beside each one that it packs.
    return name.lower().endswith(ENDINGS) and not name.startswith(".")


def _read_lmf(path: Path, content: bytes) -> Iterator[Lexicon]:
    elements = Elements(path, content).tables
    if elements["LexiconExtension"].num_rows or not elements["Lexicon"].num_rows:
        raise LexstoreError(f"{path} is an extension, or has no <Lexicon>. Name a whole lexicon.")
    with scratch_database(**elements) as scratch:
        queries = Queries(scratch)
        urls = queries.rows("select number, value from other_attributes where attribute = 'url'")
        for row in elements["Lexicon"].to_pylist():
            name, language = row["label"] or row["id"] or path.name, row["language"] or ""
            items = queries.table(LMF_ITEMS, row["number"], language)
            url = dict(urls).get(row["number"])
            yield Lexicon(path, name, language, items, row["version"], url, row["license"])


def _read_wordnet31(source: Path, store: DuckDBPyConnection) -> Lexicon:
    """Map WordNet 3.1's ids by sense key, since Princeton's files have no interlingual ids."""
    wordnet = read_wordnet(source)
    name = f"{wordnet.name} {wordnet.version}"
    if name != "WordNet 3.1":
        raise LexstoreError(f"{source} is {name} with no interlingual ids. Name its WN-LMF file.")
    items = Queries(store).table(WN31_ITEMS, theirs=wordnet.tables["senses"])
    return Lexicon(source, name, "en", items, wordnet.version, license=wordnet.license)


def _read_tab(path: Path, content: bytes) -> Iterator[Lexicon]:
    """A file of the Open Multilingual Wordnet, whose ids are WordNet 3.0's offsets."""
    text = decode(str(path), content)
    fields = TAB.split(found[1]) if (found := TAB_HEADER.match(text)) else []
    header = [field.strip(' \xa0"') for field in fields] if len(fields) > 1 else []
    name, language, url, license = [*header, "", "", "", ""][:4]
    if language and not language_tag(language):
        # The caller skips such a file with a warning, so its rows need not be sound.
        yield Lexicon(path, name, language, ITEMS.empty_table())
        return
    rows = list(_tab_rows(path, text))
    language = language or _only_language(path, {code for _, _, code, _, _ in rows if code})
    ilis, mapped = ilis_by_id(), []
    for line, synset, code, kind, cell in rows:
        ili = ilis.get(synset.replace("s", "a"))
        kind = kind if code in ("", language) else FOREIGN
        mapped.append((line, line, synset, ili, kind, cell, cell))
    items = table_of(mapped, ITEMS)
    # Another wordnet's offsets match a few of WordNet 3.0's by chance, so half must match.
    if items["ili"].null_count > len(items) / 2:
        raise LexstoreError(
            f"{path}: most of its ids are not offsets of WordNet 3.0, as a tab file's must be. "
            "For another wordnet's, give a WN-LMF file with interlingual ids."
        )
    yield Lexicon(path, name or path.stem, language, items, None, url or None, license or None)


def _tab_rows(path: Path, text: str) -> Iterator[tuple[int, str, str, str, str]]:
    """Each row's line, synset, language, kind and text."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or TAB_HEADER.match(line):
            continue
        if not (row := _tab_row(line)):
            raise damaged(path, number, NOT_A_ROW)
        yield number, *row


def _tab_row(line: str) -> tuple[str, str, str, str] | None:
    # A spreadsheet pads rows with tabs.
    cells = line.rstrip().split("\t")
    if len(cells) < 2:
        return None
    synset, label = cells[0].strip(' "'), _parse_label(cells[1])
    if not (label and OFFSET.fullmatch(synset)):
        return None
    language, kind = label
    texts = cells[2:]
    if kind in ("definition", "example") and texts and texts[0].strip(' "').isdecimal():
        del texts[0]  # Its number within the synset.
    if len(texts) > 1 and kind in KINDS.values():
        return None
    text = _unquoted(texts[0], line) if texts else ""
    return synset, language, kind, text


@lru_cache
def _parse_label(cell: str) -> tuple[str, str] | None:
    """The language, which may be empty, and the kind."""
    if not (found := LABEL.fullmatch(cell.strip(' "'))):
        return None
    return found["language"] or "", KINDS.get(found["kind"].lower(), f"{found['kind']} rows")


def _unquoted(cell: str, line: str) -> str:
    """A spreadsheet quotes all cells, or those with a quote mark or a comma. Other quotes stay."""
    quoted = QUOTED.fullmatch(cell)
    if quoted and (line.startswith('"') or re.search('[",]', quoted[1])):
        return quoted[1].replace('""', '"')
    return cell


def _only_language(path: Path, languages: set[str]) -> str:
    if len(languages) != 1:
        raise LexstoreError(
            f"{path} does not say which language it is in. Start it with a line that has, with "
            "tabs between: # and its name, its language code, its URL and its licence."
        )
    return languages.pop()
