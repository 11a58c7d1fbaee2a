"""What a store holds, and how other tools reach it."""

import shlex

from lexstore.db.connect import literal
from lexstore.db.database import Database

CONTENTS = """
    select
        (
            select rtrim(tags['storage_version'], '+')
            from duckdb_databases() where database_name = 'store'
        ) as storage_format,
        (select name || ' ' || version from wordnet) as wordnet,
        (select count(*) from synsets) as synsets,
        (select count(*) from senses) as senses,
        (select count(*) from senses where origin <> 'wordnet') as accepted_senses,
        (select count(*) from relations) as relations,
        (select count(*) from hypernym_closure) as closure_rows,
        (
            select coalesce(list(format('{} ({:,} senses)', name, size) order by name), [])
            from (select dictionary as name, count(*) as size from dictionary_senses group by all)
        ) as dictionaries,
        (
            select coalesce(list(format('{} ({})', lang, lexicon) order by lang, lexicon), [])
            from (
                select lang, lexicon from translation_lexicons
                union select lang, name from concept_translations, wordnet
            )
        ) as translations,
        (select coalesce(list(space order by space), []) from spaces) as embeddings,
        (select list(name order by name) from profiles) as profiles,
        (select count(*) from runs) as runs
"""


def summarise(db: Database) -> dict[str, object]:
    found = db.read().execute(CONTENTS)
    contents = dict(
        zip((column[0] for column in found.description), found.fetchall()[0], strict=True)
    )
    path = str(db.path)
    url = "duckdb:///" + path.replace("%", "%25").replace("?", "%3F")
    return {
        "store": path,
        "megabytes": round(db.path.stat().st_size / 1e6),
        **contents,
        "duckdb_cli": f"duckdb -readonly {shlex.quote(path)}",
        "attach": f"attach {literal(path)} as lex (read_only); set search_path = 'memory,lex'",
        "jdbc": f"jdbc:duckdb:{path} with the property duckdb.read_only=true",
        "sqlalchemy": f"create_engine({url!r}, connect_args={{'read_only': True}})",
        "pandas": f"duckdb.connect({path!r}, read_only=True).sql('from synsets').df()",
    }
