"""Putting translations in the store, whichever format they came in, and taking them out."""

from pathlib import Path

from duckdb import DuckDBPyConnection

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
INSERT = r"""
    insert into translation_items by name
    with frequencies as (
        select ili, min(replace(synsets.pos, 's', 'a')) as pos, sum(tag_count) as frequency
        from synsets left join (from senses where tag_count > 0) on synset_id = id
        where ili in (select ili from judged) group by ili
    ),
    items as (
        select
            kind, ili, min(position) as position,
            trim(regexp_replace(
                if(kind in ('lemma', 'inflection'), replace(text, '_', ' '), text),
                '[ \xa0]{2,}|\xa0', ' ', 'g'
            )) as text,
            case
                when kind = 'id' then foreign_id(text)
                when kind in ('lemma', 'inflection') then foreign_spelling(written)
            end as form
        from judged where is_mapped and flaw is null group by all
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


def ingest_translations(db: Database, source: Path) -> None:
    source = locate(
        source,
        "Name a tab or WN-LMF file, a folder or archive of them, or a corpus that NLTK has "
        "downloaded: python -m nltk.downloader omw-1.4",
    )
    if not first_row(db.read(), "from synsets where ili is not null limit 1"):
        raise LexstoreError(
            f"The synsets of {db.path} have no interlingual ids, so nothing can be attached to "
            "them. Use a store of WordNet 3.0, or of a WN-LMF wordnet that has them."
        )
    folders: dict[str, Path] = {}
    with db.write() as connection, progress("Ingesting translations", None) as advance:
        for lexicon in read_lexicons(source, connection):
            if not (lang := _tag(lexicon, folders)):
                code = lexicon.language
                warn(f"{lexicon.path} is skipped: {code!r} is not a language code (es, spa).")
            elif _add(connection, lexicon, lang):
                folders.setdefault(lang, lexicon.path.parent)
            advance(1)
        if not folders:
            raise LexstoreError(
                f"{source} has nothing that maps to this store's synsets. Name tab files of the "
                "Open Multilingual Wordnet, or WN-LMF files whose synsets have an ili."
            )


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


def _tag(lexicon: Lexicon, first_folders: dict[str, Path]) -> str | None:
    """The language tag. As in NLTK, a language's second tab file gets its folder's name added."""
    tag, folder = language_tag(lexicon.language), lexicon.path.parent
    if tag and first_folders.get(tag, folder) != folder and lexicon.path.match("wn-*.tab"):
        return language_tag(f"{tag}-x-{folder.name}") or tag
    return tag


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
