"""Reading the Open Multilingual Wordnet's tab files, whose ids are WordNet 3.0's offsets."""

import re
from functools import cache
from pathlib import Path

import pyarrow as pa

from lexstore.db.connect import first_row
from lexstore.db.queries import Queries, numbered
from lexstore.errors import LexstoreError
from lexstore.ingest.translations.contents import Lexicon
from lexstore.ingest.wordnets.contents import damaged
from lexstore.ingest.wordnets.interlingual import WN30_ILIS
from lexstore.ingest.wordnets.load import BUNDLED
from lexstore.ingest.wordnets.scratch import scratch_database
from lexstore.ingest.wordnets.wndb_codes import POS_FILES
from lexstore.ingest.wordnets.wndb_files import read_files
from lexstore.tabular.decoding import decode

HEADER = re.compile(r'\s*"?#(.*)')
# Some editors turn each tab into four spaces.
GAP = re.compile(r"\t| {4}")
NOT_A_ROW = "expected an id, a kind and a text with tabs between, as in 02084071-n ita:lemma cane"
# A definition or an example has a number before it. A spreadsheet pads rows with tabs.
ROW = (
    r'^[ "]*(\d{8}-[a-z])[ "]*\t[ "]*(?:(\w{2,3}|\*[\w-]+):)?'
    r'(?:(def|exe)[ "]*(?:\t[ "]*\d+[ "]*)?|([\w:]+)[ "]*)(?:\t([^\t]*))?\s*$'
)
FIELDS = rf"""
    with cut as (
        select
            item + 1 as line, starts_with(text, '"') as is_all_quoted,
            regexp_extract(text, '{ROW}', ['synset', 'language', 'prose', 'kind', 'cell']) as part
        from lines where not regexp_matches(text, '^\s*("?#|$)')
    )
    select line, is_all_quoted, unnest(part) from cut
"""
# A spreadsheet quotes a cell that has a quote mark or a comma. Other quote marks are the text's.
ITEMS = """
    select
        line, line as position, synset, ili,
        case
            when language not in ('', $1) then 'texts in another language'
            when prose = 'def' then 'definition'
            when prose = 'exe' then 'example'
            else kind
        end as kind,
        case
            when regexp_full_match(cell, '"([^"]|"")+"')
                and (is_all_quoted or regexp_matches(cell[2:-2], '[",]'))
                then replace(cell[2:-2], '""', '"')
            else cell
        end as text,
        text as written
    from fields left join ilis on id = replace(synset, 's', 'a')
"""


def read(path: Path, content: bytes) -> Lexicon:
    text = decode(str(path), content)
    fields = GAP.split(found[1]) if (found := HEADER.match(text)) else []
    header = [field.strip(' "') for field in fields] if len(fields) > 1 else []
    name, language, url, license = [*header, "", "", "", ""][:4]
    lines = numbered(pa.table({"text": text.split("\n")}))
    with scratch_database() as scratch, Queries(scratch) as queries:
        queries.keep(lines=lines, fields=FIELDS, ilis=_wn30_ilis())
        if fault := first_row(scratch, "select line from fields where synset = '' order by line"):
            raise damaged(path, fault[0], NOT_A_ROW)
        language = language or _only_language(path, queries)
        items = queries.table(ITEMS, language)
    # A few offsets of any other wordnet are also those of unrelated synsets in this one.
    if items["ili"].null_count > len(items) / 2:
        raise LexstoreError(
            f"{path}: most of its ids are not offsets of WordNet 3.0, as a tab file's must be. "
            "For another wordnet's, give a WN-LMF file with interlingual ids."
        )
    return Lexicon(name or path.stem, language, items, url=url or None, license=license or None)


def _only_language(path: Path, queries: Queries) -> str:
    languages = queries.column("select distinct language from fields where language <> ''")
    if len(languages) != 1:
        raise LexstoreError(
            f"{path} does not say which language it is in. Start it with a line that has, with "
            "tabs between: # and its name, its language code, its URL and its licence."
        )
    return str(languages[0])


@cache
def _wn30_ilis() -> pa.Table:
    texts = read_files(BUNDLED).texts
    ids = [
        f"{offset}-{pos}"
        for pos, name in POS_FILES.items()
        for offset in re.findall(r"\n(\d{8})", texts[f"data.{name}"])
    ]
    with scratch_database() as scratch:
        return Queries(scratch).table(WN30_ILIS, synsets={"id": ids})
