"""Putting translations in the store, whichever format they came in, and taking them out."""

from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db import catalog
from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError, unknown
from lexstore.ingest.files import locate
from lexstore.ingest.translations.readers import Lexicon, read_lexicons
from lexstore.ingest.wordnets.contents import damaged
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import note, progress, warn
from lexstore.tabular.language_codes import language_tag, nltk_code

TOO_LONG = f"""
    select line from given
    where length(written) > {MAX_TERM_CHARACTERS} and kind in ('lemma', 'inflection')
        or length(text) > {MAX_DEFINITION_CHARACTERS}
"""
# A lexicon in the store's own language contributes only its ids, as the store has the words
# already.
JUDGED = """
    select *, ili in (select ili from synsets where ili is not null) as is_mapped, case
        when kind not in ('lemma', 'inflection', 'definition', 'example', 'id') then kind
        when coalesce(trim(text), '') in ('', 'GAP!', 'PSEUDOGAP!') then 'blank or GAP! entries'
    end as flaw
    from given where (kind = 'id') = {is_own_language}
"""
# A word that has an optional part is also found without it, as if that were a form of the word.
INSERT = r"""
    insert into translation_items by name
    with kept as materialized (
        select
            kind, ili, position, text, written,
            kind in ('lemma', 'inflection') as is_word,
            is_word and regexp_matches(concat(text, written), '[+!|\[]') as has_signs
        from judged where is_mapped and flaw is null
    ),
    unmarked as (
        select kind, ili, position, is_word, text, written from kept where not has_signs
        union all
        select kind, ili, position, true, unmarked_word(text), unmarked_word(written)
        from kept where has_signs
        union all
        select 'inflection', ili, position, true, unmarked_word(text), word_core(written)
        from kept where has_signs and word_core(written) <> written
    ),
    items as (
        select
            kind, ili, min(position) as position,
            trim(regexp_replace(
                if(is_word, replace(text, '_', ' '), text), '[ \xa0]{2,}|\xa0', ' ', 'g'
            )) as text,
            case
                when kind = 'id' then foreign_id(text)
                when is_word then foreign_spelling(written)
            end as form
        from unmarked group by all
    )
    select items.*, $1 as lang, $2 as lexicon, dense_rank() over (
        partition by kind, coalesce(form, ili), pos order by frequency desc, ili
    ) as sense_number
    from items join frequencies using (ili)
    order by kind, form, ili
"""
COUNTS = """
    select
        count(distinct synset) filter (is_mapped),
        count(distinct synset) filter (is_mapped is not true)
    from judged where flaw is null
"""
FLAWS = "select format('{:,} {}', count(*), flaw) from judged where flaw is not null group by flaw"
DERIVED_TABLES = ["ingested_bare_spellings"]


def ingest_translations(db: Database, source: Path) -> None:
    source = locate(
        source,
        "Name a tab or WN-LMF file, a folder or archive of them, or a corpus that NLTK has "
        "downloaded: python -m nltk.downloader omw-2.0",
    )
    if not first_row(db.read(), "from synsets where ili is not null limit 1"):
        raise LexstoreError(
            f"The synsets of {db.path} have no interlingual ids, so nothing can be attached to "
            "them. Use a store of WordNet 3.0, or of a WN-LMF wordnet that has them."
        )
    folders: dict[str, Path] = {}
    added: set[tuple[str, str]] = set()
    with (
        db.write() as connection,
        Queries(connection).keep(frequencies="from ili_frequencies"),
        progress("Ingesting translations", None) as advance,
    ):
        for lexicon in read_lexicons(source, connection):
            advance(1)
            if not (lang := _tag(lexicon, folders)):
                code = lexicon.language
                warn(f"{lexicon.path} is skipped: {code!r} is not a language code (es, spa).")
                continue
            name = _free_name(connection, lexicon, lang, added)
            if _add(connection, replace(lexicon, name=name), lang):
                folders.setdefault(lang, lexicon.path.parent)
                added.add((lang, name))
        if not folders:
            raise LexstoreError(
                f"{source} has nothing that maps to this store's synsets. Name tab files of the "
                "Open Multilingual Wordnet, or WN-LMF files whose synsets have an ili."
            )
        catalog.refresh(connection, DERIVED_TABLES)


def remove_translations(db: Database, name: str) -> None:
    """Remove the lexicons of a language, or those of a name."""
    held = Queries(db.read()).rows("select lang, lexicon from translation_lexicons order by all")
    chosen = [key for key in held if key[0] == language_tag(name) or key[1] == name]
    if not chosen:
        raise unknown("language or lexicon", name, dict.fromkeys(lang for lang, _ in held))
    with db.write() as connection:
        for lang, lexicon in chosen:
            _delete(connection, lang, lexicon)
            note(f"Removed {lexicon} ({lang}).")
        catalog.refresh(connection, DERIVED_TABLES)


def _tag(lexicon: Lexicon, first_folders: dict[str, Path]) -> str | None:
    """The language tag. As in NLTK, a language's second tab file gets its folder's name added."""
    tag, folder = language_tag(lexicon.language), lexicon.path.parent
    if tag and first_folders.get(tag, folder) != folder and lexicon.path.match("wn-*.tab"):
        return language_tag(f"{tag}-x-{folder.name}") or tag
    return tag


def _free_name(
    connection: DuckDBPyConnection, lexicon: Lexicon, lang: str, added: set[tuple[str, str]]
) -> str:
    """A name under which the lexicon replaces nothing but an earlier ingest of itself.

    Several codes can have one tag, as kmr and kur have ku, and one source can have several files of
    the same name and language. `added` has the tags and names that this ingest has used.
    """
    code = nltk_code(lexicon.language, lang)
    query = "select lexicon from translation_lexicons where lang = ? and nltk_code <> ?"
    is_another_languages = lexicon.name in Queries(connection).column(query, lang, code)
    name = f"{lexicon.name} [{code}]" if is_another_languages else lexicon.name
    numbered = (f"{name} [{number}]" for number in count(2))
    return next(free for free in chain([name], numbered) if (lang, free) not in added)


def _add(connection: DuckDBPyConnection, lexicon: Lexicon, lang: str) -> bool:
    """Store the lexicon, and return whether any of it maps to the store's synsets."""
    title = f"{lexicon.name} ({lang})"
    is_own = (lang.partition("-")[0],) == first_row(connection, "select own_language()")
    judged = JUDGED.format(is_own_language=is_own)
    with Queries(connection).keep(given=lexicon.items, judged=judged) as queries:
        if lines := queries.column(TOO_LONG):
            raise damaged(lexicon.path, min(lines), "a word or text past the limit of its length")
        ((mapped, unmapped),) = queries.rows(COUNTS)
        left_out = [f"{unmapped:,} synsets with no counterpart here"] if unmapped else []
        left_out += sorted(queries.column(FLAWS))
        if left_out:
            warn(f"{title}: left out {', '.join(left_out)}.")
        if not mapped:
            warn(f"{title} has nothing to attach, and was skipped.")
            return False
        if _delete(connection, lang, lexicon.name):
            warn(f"{title} replaces the lexicon of that name.")
        connection.execute(INSERT, [lang, lexicon.name])
    names = [lang, lexicon.name, nltk_code(lexicon.language, lang)]
    details = [lexicon.version, lexicon.url, lexicon.license, lexicon.license_text]
    connection.execute(
        "insert into translation_lexicons values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*names, *details, mapped, unmapped],
    )
    note(f"{title}: attached {'ids' if is_own else 'translations'} to {mapped:,} synsets.")
    return True


def _delete(connection: DuckDBPyConnection, lang: str, name: str) -> bool:
    delete = "delete from {} where lang = ? and lexicon = ?"
    Queries(connection).rows(delete.format("translation_items"), lang, name)
    return Queries(connection).column(delete.format("translation_lexicons"), lang, name) != [0]
