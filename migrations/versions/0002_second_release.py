"""Bring a store of version 0.1.0 up to 0.2.0. Each topic has a function.

What a released revision does must never change, so this file imports no code from lexstore. It has
its own copies of the rules that 0.2.0 applied. Do not bring them up to date.
"""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from alembic import op
from duckdb import DuckDBPyConnection

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _track_changes()
    _count_trained_items()
    _keep_review_steps()
    _describe_the_wordnet()
    _hold_taxonomies()
    _save_related_rows()
    _save_details_of_senses()
    _identify_reviewed_rows()
    _hold_translations()
    _accept_whole_entries()


def upgrade_rows(connection: DuckDBPyConnection) -> None:
    """The steps that read the store. They run after `upgrade`, and not on a new store."""
    _complete_accepted_entries(connection)
    _name_model_features(connection)
    _identify_the_wordnet(connection)
    _add_interlingual_ids(connection)
    if _has_wndb_glosses(connection):
        _split_glosses_again(connection)
        _add_adjective_positions(connection)


def _count_trained_items() -> None:
    comment = "Evaluated items that it was trained on"
    op.add_column("runs", sa.Column("trained_items", sa.Integer, comment=comment))


def _keep_review_steps() -> None:
    columns: list[tuple[str, Any, bool, str]] = [
        ("run_id", sa.Integer, False, "The run under review"),
        ("item", sa.Integer, False, "The sense's place in the input, from 0"),
        ("decided_at", sa.DateTime, False, "When, in UTC; rows decided together share it"),
        ("accept", sa.Text, True, "yes, no or skip"),
        ("relation", sa.Text, True, "hypernym, instance_hypernym or same_as"),
        ("target_id", sa.Text, True, "The chosen synset"),
        ("target_item", sa.Integer, True, "The chosen row of the same run"),
        ("term", sa.Text, True, "The term, if edited"),
        ("definition", sa.Text, True, "The definition, if edited"),
        ("similar_items", sa.ARRAY(sa.Integer), False, "The rows that this correction ranks again"),
        ("similarities", sa.ARRAY(sa.Double), False, "The cosine of each of those with this row"),
    ]
    op.create_table(
        "review_steps",
        *(sa.Column(name, kind, nullable=null, comment=text) for name, kind, null, text in columns),
        comment="Internal: each decision in the review app; review_decisions has those that hold",
    )


def _track_changes() -> None:
    def required(name: str, kind: sa.types.TypeEngine[Any], comment: str) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, comment=comment)

    op.create_table(
        "store_state",
        required("ingested_hash", sa.Text(), "A hash of the wordnet's rows, accepted ones aside"),
        required("accepted_hash", sa.Text(), "A hash of the wordnet's accepted rows"),
        required(
            "derived_rows", sa.BigInteger(), "Rows in all the tables derived from the wordnet"
        ),
        required("file_version", sa.BigInteger(), "How often DuckDB had saved the file"),
        comment="Internal: the store as lexstore's last write left it, in one row",
    )
    op.execute("insert into store_state values ('', '', 0, 0)")
    op.create_table(
        "store_writes",
        required("position", sa.Integer(), "Counts up from 1"),
        required(
            "write_id", sa.Text(), "Random, so copies of a store share only their common past"
        ),
        comment="Internal: a write that lexstore made to this store",
    )


def _identify_reviewed_rows() -> None:
    comment = "That of its row in a review sheet, if any"
    op.add_column("acceptance_entries", sa.Column("review_key", sa.Text, comment=comment))


def _accept_whole_entries() -> None:
    for name, kind, comment in (
        ("synset_id", sa.Text(), "The synset that the sense is in"),
        ("own_id", sa.Text(), "The input's id, unless that only counts rows"),
        ("relation", sa.Text(), "hypernym or instance_hypernym, if attached"),
        ("other_parents", sa.ARRAY(sa.Text), "Its parents beside the target"),
        ("synonyms", sa.ARRAY(sa.Text), "Its other words"),
        ("examples", sa.ARRAY(sa.Text), "Its examples"),
        ("domain", sa.Text(), "Its subject field, as it was written"),
        ("domain_id", sa.Text(), "The synset of that field, if it is linked to one"),
    ):
        op.add_column("acceptance_entries", sa.Column(name, kind, comment=comment))
    comment = "Whether the input gave no pos"
    op.add_column("placements", sa.Column("is_pos_guessed", sa.Boolean, comment=comment))
    comment = "'wordnet' if ingested with the wordnet, 'accepted' if added by accept"
    op.add_column(
        "examples", sa.Column("origin", sa.Text, server_default="wordnet", comment=comment)
    )
    op.alter_column("examples", "origin", nullable=False)


def _complete_accepted_entries(connection: DuckDBPyConnection) -> None:
    connection.execute(
        """
        update acceptance_entries set
            synset_id = case operation when 'merge' then target_id else serial || '-' || pos end,
            own_id = case when regexp_matches(sense_id, '[^0-9_]') then sense_id end,
            relation = case when operation = 'attach' then 'hypernym' end,
            other_parents = [], synonyms = [], examples = []
        """
    )


def _describe_the_wordnet() -> None:
    for name, kind, comment in (
        ("lexicon_id", sa.Text, "Its id in WN-LMF, which starts its synsets' ids"),
        ("has_wn30_offsets", sa.Boolean, "Whether its ids are Princeton's 3.0"),
    ):
        op.add_column("wordnet", sa.Column(name, kind(), comment=comment))
    op.alter_column(
        "sense_relations",
        "target_key",
        nullable=True,
        comment="The sense that it reaches, if not a synset",
    )
    op.alter_column(
        "sense_relations", "target_id", comment="The synset that it reaches, or that sense's"
    )
    op.create_table(
        "wordnet_details",
        sa.Column("synset_id", sa.Text, comment="The synset that it is about, if any"),
        sa.Column("lemma", sa.Text, comment="The word of that synset that it is about, if any"),
        sa.Column(
            "element",
            sa.Text,
            nullable=False,
            comment="Its WN-LMF element, as in Sense or Pronunciation",
        ),
        sa.Column("item", sa.Text, comment="The element's text, or a link's relation and target"),
        sa.Column("position", sa.Integer, comment="The element's place in a WN-LMF file"),
        sa.Column("parent", sa.Integer, comment="The position of the Form that holds it"),
        sa.Column("attribute", sa.Text, comment="As in adjposition or dc:source"),
        sa.Column("value", sa.Text, comment="The attribute's value"),
        comment="An element or attribute of the wordnet's files that no other table holds",
    )


def _hold_taxonomies() -> None:
    comment = "For a taxonomy, the format it came in"
    op.add_column("wordnet", sa.Column("taxonomy_format", sa.Text, comment=comment))
    op.execute("comment on table wordnet is 'The one wordnet or taxonomy that this store holds'")
    op.create_table(
        "taxonomy_source",
        sa.Column("content", sa.LargeBinary, nullable=False, comment="The file's bytes"),
        sa.Column(
            "reserved_ids",
            sa.ARRAY(sa.Text),
            nullable=False,
            comment="Its other ids, such as those of obsolete terms",
        ),
        comment="Internal: the SKOS or OBO file of a taxonomy, which export gives back whole",
    )


# A build of WordNet 3.0 is recognised by the count and the sum of its offsets.
PRINCETON = (117659, 674692361024)
DEBIAN = (117659, 674692532438)
WITH_OFFSETS = r"from synsets where regexp_full_match(id, '[01]\d{7}-[nvasr]')"
COUNT_AND_SUM = f"(select (count(*), sum(id[:8]::bigint)) {WITH_OFFSETS})"


def _identify_the_wordnet(connection: DuckDBPyConnection) -> None:
    # The first release kept only a lexicon's label. These are the ones that go with a known id.
    connection.execute(
        """
        update wordnet set lexicon_id = case
            when name ilike 'Open English WordNet' then 'oewn'
            when name ilike 'English WordNet' then 'ewn'
            when name = 'OMW English Wordnet based on WordNet 3.0' then 'omw-en'
            when name = 'OMW English Wordnet based on WordNet 3.1' then 'omw-en31'
        end
        """
    )
    connection.execute(
        f"update wordnet set has_wn30_offsets = {COUNT_AND_SUM} is not distinct from {PRINCETON}"
    )


def _add_interlingual_ids(connection: DuckDBPyConnection) -> None:
    """The Collaborative Interlingual Index numbers synsets by part of speech and then by offset."""
    connection.execute(
        f"""
        update synsets set ili = 'i' || number
        from (
            select id, row_number() over (order by instr('arvn', replace(id[-1], 's', 'a')), id)
            {WITH_OFFSETS}
        ) as numbered (id, number)
        where synsets.id = numbered.id and ili is null and {COUNT_AND_SUM} in ({PRINCETON}, {DEBIAN})
        """
    )


def _hold_translations() -> None:
    def required(name: str, kind: type[sa.Text | sa.Integer], comment: str) -> sa.Column[Any]:
        return sa.Column(name, kind(), nullable=False, comment=comment)

    op.create_table(
        "translation_lexicons",
        required("lang", sa.Text, "Its language in BCP 47, as in es"),
        required("lexicon", sa.Text, "Its name"),
        required("nltk_code", sa.Text, "Its language as NLTK names it, as in spa"),
        sa.Column("version", sa.Text, comment="Its version"),
        sa.Column("url", sa.Text, comment="Its home page"),
        sa.Column("license", sa.Text, comment="Its licence, by name or URL"),
        sa.Column("license_text", sa.Text, comment="The LICENSE file that came with it"),
        required("synsets", sa.Integer, "How many of its synsets were attached"),
        required("unmapped_synsets", sa.Integer, "How many had no counterpart in the wordnet"),
        comment="A wordnet that was ingested as translations",
    )
    op.create_table(
        "translation_items",
        required("lang", sa.Text, "Its lexicon's language"),
        required("lexicon", sa.Text, "Its lexicon's name"),
        required("kind", sa.Text, "lemma, inflection, definition, example or id"),
        required("ili", sa.Text, "The interlingual id of its synset"),
        required("text", sa.Text, "The lemma, definition, example or id"),
        sa.Column("form", sa.Text, comment="The spelling that finds it"),
        required("sense_number", sa.Integer, "Rank among the senses of this form and pos"),
        required("position", sa.Integer, "Its line or element in the file"),
        comment="Internal: what a lexicon says of a synset",
    )


# The synsets whose definition is still what the first release made of a WNDB gloss.
SPLIT_AT_QUOTES = """
    select id, gloss, definition from synsets
    where origin = 'wordnet' and definition = trim(regexp_replace(gloss, '"[^"]*"', '', 'g'), '; ')
"""


def _has_wndb_glosses(connection: DuckDBPyConnection) -> bool:
    """The first release called every WNDB wordnet WordNet, but so it did its exports of one.

    A gloss that came from WN-LMF is always the definition and then the quoted examples.
    """
    query = f"""
        with quoted as (
            select synset_id as id, string_agg('"' || example || '"', '; ' order by position) as uses
            from examples group by all
        )
        select 1 from ({SPLIT_AT_QUOTES}) left join quoted using (id), wordnet
        where name = 'WordNet' and gloss <> concat_ws('; ', nullif(definition, ''), uses)
    """
    return bool(connection.execute(query).fetchall())


def _split_glosses_again(connection: DuckDBPyConnection) -> None:
    quoting = (
        f"""select id, gloss from ({SPLIT_AT_QUOTES}) where contains(gloss, '"') order by id"""
    )
    definitions, examples, credits = [], [], []
    for synset_id, gloss in connection.execute(quoting).fetchall():
        definition, found = _split_gloss(gloss)
        definitions.append((synset_id, definition))
        for position, (example, credit) in enumerate(found, 1):
            examples.append((synset_id, position, example))
            if credit:
                credits.append((synset_id, example, credit))

    with _temporary_table(connection, "split", definitions, id="string", definition="string"):
        connection.execute(
            "update synsets set definition = split.definition from temp.split "
            "where synsets.id = split.id and synsets.definition <> split.definition; "
            "delete from examples where synset_id in (select id from temp.split)"
        )
    with _temporary_table(
        connection, "split", examples, synset_id="string", position="int32", example="string"
    ):
        connection.execute("insert into examples by name from temp.split")
    with _temporary_table(
        connection, "split", credits, synset_id="string", item="string", value="string"
    ):
        connection.execute(
            "insert into wordnet_details by name "
            "select *, 'Example' as element, 'dc:source' as attribute from temp.split"
        )


INNER_QUOTATION = r'(?<=[\s("])"[\w\[-][^"]*"'
# A quotation whose closing mark is missing ends where the next one starts, or with the gloss.
# A mark between two letters is a mistyped apostrophe.
QUOTATION = rf'"(?!;\B|\s*$)((?:[^";]+|;(?!\s*"[^\s;])|\b"\b|{INNER_QUOTATION})*+)"?'
BRACKETS = r"\([^()]*\)"
CLAUSE = re.compile(rf'(?:[^;"(]+|{QUOTATION}|{BRACKETS}|[^;])+')
# The text before a clause's examples, which must follow punctuation. A quotation that is in
# brackets, or that continues a phrase, is not an example.
LEAD = re.compile(rf'((?>{BRACKETS}|[^"])*?)(?:^|[:,]|(?<=\)))\s*(?:e\.g\.,? *)?(?=")')
SPEECH = re.compile(r'"[^"]*[,?!]" [a-z]+ [a-z]')
QUOTED_SUBJECT = re.compile(r'"[^"]+"(?:,? (?:or |and )?"[^"]*")*+,? [a-z]')
CREDITED = re.compile(rf'{QUOTATION}(?:\s+(?:or|and)\s+(?="))?[-,.:\s]*([^"]*)')
# A remark such as (1858-1919) or (`soft' is nonstandard) belongs to the definition, not an example.
REMARK = re.compile(r"\([`\d].*\)")


def _split_gloss(gloss: str) -> tuple[str, list[tuple[str, str]]]:
    """The definition, and each example with its credit, which may be empty."""
    defining, examples = [], []
    for match in CLAUSE.finditer(gloss):
        clause, is_first = match[0], match.start() == 0
        lead = LEAD.match(clause) if '"' in clause else None
        quoted = clause[lead.end() :] if lead else ""
        if clause.count('"') == 1 and clause.endswith('"'):
            # A lone closing quote: a stray in the first clause, else an example's end.
            if is_first:
                defining.append(clause[:-1])
            else:
                examples.append((clause.strip('" '), ""))
        elif lead and SPEECH.match(quoted):
            defining.append(lead[1])
            examples.append((quoted.strip(), ""))
        elif not lead or QUOTED_SUBJECT.match(quoted) or (is_first and not lead[1]):
            defining.append(clause)
        else:
            defining.append(lead[1])
            for text, after in CREDITED.findall(quoted):
                if is_remark := REMARK.match(after):
                    defining.append(f" {after}")
                examples.append((text, "" if is_remark else after.strip("() ")))
    definition = ";".join(filter(str.strip, defining)).strip(";:, ")
    return definition, [example for example in examples if example[0].strip()]


def _add_adjective_positions(connection: DuckDBPyConnection) -> None:
    """They come from the bundled files, so only WordNet 3.0 gets them."""
    archive = str(files("lexstore") / "data" / "wordnet-3.0.zip")
    adjectives = zipfile.Path(archive, "wordnet/data.adj").read_text("utf-8")
    marked = [
        (line[:8], word.replace("_", " "), position)
        for line in adjectives.splitlines()
        for word, position in re.findall(r" (\S+)\((a|p|ip)\) ", line.partition("|")[0])
    ]
    with _temporary_table(
        connection, "marked", marked, address="string", lemma="string", adjposition="string"
    ):
        connection.execute(
            """
            insert into wordnet_details (synset_id, lemma, element, attribute, value)
            select synset_id, lemma, 'Sense', 'adjposition', marked.adjposition
            from senses join marked using (lemma), wordnet
            where version = '3.0' and pos = 'a' and synset_id[:8] = marked.address
            """
        )


@contextmanager
def _temporary_table(
    connection: DuckDBPyConnection, name: str, rows: Sequence[tuple[object, ...]], /, **types: str
) -> Iterator[None]:
    """Hold the rows in a temporary table, whose columns have the given names and Arrow types."""
    table = pa.Table.from_struct_array(pa.array(rows, pa.struct(pa.schema(types))))
    connection.register("incoming", table.__arrow_c_stream__())
    connection.execute(f"create or replace temp table {name} as from incoming")
    connection.unregister("incoming")
    yield
    connection.execute(f"drop table temp.{name}")


def _save_related_rows() -> None:
    for name, kind, comment in (
        (
            "suggested_parent",
            sa.Text,
            "Another row that it may belong under: its term, or term [id]",
        ),
        ("suggested_parent_confidence", sa.Double, "Chance that this is its right place"),
        ("possible_duplicate", sa.Text, "Another row that may be the same sense, named likewise"),
        ("possible_duplicate_confidence", sa.Double, "Chance that it is the same sense"),
    ):
        op.add_column("placements", sa.Column(name, kind(), comment=comment))


def _save_details_of_senses() -> None:
    for name, kind, comment in (
        ("synonyms", sa.ARRAY(sa.Text), "The input's other words for the sense"),
        ("relation", sa.Text(), "hypernym or instance_hypernym"),
        ("domain", sa.Text(), "The input's subject field"),
        ("example", sa.Text(), "The input's example"),
    ):
        op.add_column("placements", sa.Column(name, kind, comment=comment))


def _name_model_features(connection: DuckDBPyConnection) -> None:
    """Models now hold the names of their features. These are the ones that 0.1.0 fitted them on."""
    learned = """
        own example ancestor part hyponym reverse attribute_count joint_count association
        usage_nearest usage_density usage_mean word_word word_gloss gloss_word gloss_gloss
        noun_distance level_as_typed level_highest level_is level_has level_can level_suggests
        usual_is usual_has usual_can usual_suggests
    """.split()  # noqa: SIM905
    features = {
        "learned": learned,
        "learned-large": [*learned, *(f"axis_{n}" for n in range(1, 17))],
        "sub": ["difference_cosine"],
    }
    for name, space, model in connection.execute("select name, space, onnx from models").fetchall():
        if name in features:
            import onnx

            fitted = onnx.load_from_string(model)
            onnx.helper.set_model_props(fitted, {"features": ",".join(features[name])})
            connection.execute(
                "update models set onnx = ? where name = ? and space = ?",
                [fitted.SerializeToString(), name, space],
            )
