"""Create the tables."""

import sqlalchemy as sa
from alembic import op
from duckdb_sqlalchemy.datatypes import FixedArray, TinyInteger

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "acceptance_entries",
        sa.Column(
            "acceptance_id",
            sa.Integer(),
            nullable=False,
            comment="The acceptance that made the entry",
        ),
        sa.Column("position", sa.Integer(), nullable=False, comment="Order within the acceptance"),
        sa.Column(
            "serial",
            sa.Text(),
            nullable=False,
            comment="Eight digits that stand for the sense in all of its entries",
        ),
        sa.Column("source_run", sa.Integer(), comment="The run that placed the sense, if any"),
        sa.Column("sense_id", sa.Text(), comment="The input's id for the sense"),
        sa.Column("term", sa.Text(), nullable=False, comment="The headword"),
        sa.Column("pos", sa.Text(), nullable=False, comment="n, v, a or r"),
        sa.Column("definition", sa.Text(), comment="The definition, if there is one"),
        sa.Column("operation", sa.Text(), nullable=False, comment="merge, attach or withdraw"),
        sa.Column(
            "target_id",
            sa.Text(),
            nullable=False,
            comment="The synset that the sense is merged into or attached under",
        ),
        comment="What one acceptance said about one sense; the latest entry holds",
    )
    op.create_table(
        "acceptances",
        sa.Column(
            "acceptance_id",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="Counts up from 1",
        ),
        sa.Column("source", sa.Text(), nullable=False, comment="The file or run that was accepted"),
        sa.Column("accepted_at", sa.DateTime(), nullable=False, comment="When, in UTC"),
        sa.PrimaryKeyConstraint("acceptance_id"),
        comment="One use of accept that changed something",
    )
    op.create_table(
        "attribute_categories",
        sa.Column("run_id", sa.Integer(), nullable=False, comment="The evaluated run"),
        sa.Column("attribute", sa.Text(), nullable=False, comment="An attribute of the run"),
        sa.Column("category", sa.Text(), nullable=False, comment="One of its categories"),
        comment="A category of an attribute, from the categories file that evaluate was given",
    )
    op.create_table(
        "attribute_decisions",
        sa.Column("run_id", sa.Integer(), nullable=False, comment="The run that judged the triple"),
        sa.Column(
            "item", sa.Integer(), nullable=False, comment="The triple's place in the input, from 0"
        ),
        sa.Column(
            "concept1", sa.Text(), nullable=False, comment="The concept that may have the attribute"
        ),
        sa.Column("concept2", sa.Text(), nullable=False, comment="The concept that may lack it"),
        sa.Column("attribute", sa.Text(), nullable=False, comment="The attribute"),
        sa.Column(
            "discriminative",
            sa.Boolean(),
            nullable=False,
            comment="Whether concept1 has the attribute and concept2 lacks it",
        ),
        sa.Column("probability", sa.Double(), comment="How likely that is, from a learned system"),
        sa.Column(
            "evidence", sa.Text(), nullable=False, comment="The reason for the answer, in words"
        ),
        sa.Column(
            "decided_by",
            sa.Text(),
            comment="The part of the system that decided, or none if the answer is the default no",
        ),
        sa.Column(
            "distance1",
            sa.Integer(),
            comment="Hypernym links from concept1 to the nearest definition that holds the attribute",
        ),
        sa.Column("distance2", sa.Integer(), comment="The same for concept2"),
        sa.Column(
            "unknown_words",
            sa.ARRAY(sa.Text()),
            comment="Words of the triple that the wordnet or the space lacks",
        ),
        sa.Column("label", sa.Boolean(), comment="The right answer, if the input gave one"),
        comment="A judged triple",
    )
    op.create_table(
        "corpus_counts",
        sa.Column("synset_id", sa.Text(), nullable=False, comment="A noun or verb synset"),
        sa.Column(
            "frequency",
            sa.Double(),
            nullable=False,
            comment="How often it or a synset below it occurs in the corpus",
        ),
        sa.Column(
            "source", sa.Text(), nullable=False, comment="The name of the file, as in ic-brown.dat"
        ),
        comment="A line of the ingested information-content file; empty while tag counts serve instead",
    )
    op.create_table(
        "dictionary_senses",
        sa.Column(
            "dictionary",
            sa.Text(),
            nullable=False,
            comment="The name that the dictionary was ingested under",
        ),
        sa.Column(
            "sense_id",
            sa.Text(),
            nullable=False,
            comment="The file's own id for the sense, or else its row number",
        ),
        sa.Column("position", sa.Integer(), nullable=False, comment="Order in the file"),
        sa.Column("term", sa.Text(), nullable=False, comment="The headword"),
        sa.Column("pos", sa.Text(), comment="n, v, a or r, if the file says"),
        sa.Column("definition", sa.Text(), comment="The definition, if the file has one"),
        sa.Column("extra", sa.JSON(), comment="The file's other columns, by name"),
        comment="A sense from an outside dictionary",
    )
    op.create_table(
        "embeddings",
        sa.Column("space", sa.Text(), nullable=False, comment="The name of the space"),
        sa.Column(
            "word",
            sa.Text(),
            nullable=False,
            comment="The word, as its file spells it; unique within the space",
        ),
        sa.Column(
            "vector",
            sa.ARRAY(sa.REAL()),
            nullable=False,
            comment="The numbers, as the file gives them",
        ),
        comment="A word's vector in a space",
    )
    op.create_table(
        "examples",
        sa.Column(
            "synset_id",
            sa.Text(),
            nullable=False,
            comment="The synset that the example shows in use",
        ),
        sa.Column(
            "position",
            sa.Integer(),
            nullable=False,
            comment="Order among the synset's examples, from 1",
        ),
        sa.Column("example", sa.Text(), nullable=False, comment="The phrase or sentence"),
        comment="An example of a synset",
    )
    op.create_table(
        "inflections",
        sa.Column("pos", sa.Text(), nullable=False, comment="n, v, a or r"),
        sa.Column(
            "form",
            sa.Text(),
            nullable=False,
            comment="The inflected form in lower case, as in teeth",
        ),
        sa.Column(
            "base", sa.Text(), nullable=False, comment="Its base form in lower case, as in tooth"
        ),
        comment="A morphological exception: an inflected form that no suffix rule explains",
    )
    op.create_table(
        "language_model_evidence",
        sa.Column(
            "model",
            sa.Text(),
            nullable=False,
            comment="The model, and a checksum of its prompt and axes",
        ),
        sa.Column(
            "concept", sa.Text(), nullable=False, comment="The concept, as the model was given it"
        ),
        sa.Column(
            "attribute",
            sa.Text(),
            nullable=False,
            comment="The attribute, as the model was given it",
        ),
        sa.Column(
            "scores",
            sa.ARRAY(sa.REAL()),
            nullable=False,
            comment="The model's state as it answers, along a few axes",
        ),
        sa.PrimaryKeyConstraint("model", "concept", "attribute"),
        comment="A language model's view of whether a concept has an attribute; safe to delete",
    )
    op.create_table(
        "models",
        sa.Column(
            "name",
            sa.Text(),
            nullable=False,
            comment="The system, or the part of one, that uses the model",
        ),
        sa.Column(
            "space", sa.Text(), nullable=False, comment="The embedding space that it was fitted on"
        ),
        sa.Column(
            "settings", sa.JSON(), nullable=False, comment="Thresholds and other fitted values"
        ),
        sa.Column("onnx", sa.LargeBinary(), comment="The fitted estimator, as ONNX"),
        sa.Column(
            "trained_on",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="A key for each item that it was fitted on",
        ),
        sa.Column("trained_at", sa.DateTime(), nullable=False, comment="When it was saved, in UTC"),
        comment="A model that train has fitted; there is one per name and space",
    )
    op.create_table(
        "placement_judgements",
        sa.Column("run_id", sa.Integer(), nullable=False, comment="The evaluated run"),
        sa.Column(
            "item", sa.Integer(), nullable=False, comment="The sense's place in the input, from 0"
        ),
        sa.Column("gold_id", sa.Text(), nullable=False, comment="The right synset"),
        sa.Column(
            "gold_operation",
            sa.Text(),
            nullable=False,
            comment="The right operation: merge or attach",
        ),
        sa.Column("gold_rank", sa.Integer(), comment="The right synset's rank among the answers"),
        sa.Column("wu_palmer", sa.Double(), comment="Task 14's score; NULL if unanswered"),
        sa.Column("lemma_match", sa.Boolean(), comment="Whether answer and gold share a word"),
        sa.Column("operation_match", sa.Boolean(), comment="Whether the operation is right"),
        comment="A sense of an evaluated run: its right place, and how near the first answer came",
    )
    op.create_table(
        "placements",
        sa.Column("run_id", sa.Integer(), nullable=False, comment="The run that gave the answer"),
        sa.Column(
            "item", sa.Integer(), nullable=False, comment="The sense's place in the input, from 0"
        ),
        sa.Column("sense_id", sa.Text(), nullable=False, comment="The input's id for the sense"),
        sa.Column("term", sa.Text(), nullable=False, comment="The headword"),
        sa.Column("pos", sa.Text(), comment="n, v, a or r, as given or as the system took it"),
        sa.Column("definition", sa.Text(), comment="The definition that was placed"),
        sa.Column("rank", sa.Integer(), nullable=False, comment="1 for the best candidate"),
        sa.Column("synset_id", sa.Text(), comment="The candidate; NULL if the sense is unplaced"),
        sa.Column("operation", sa.Text(), comment="merge into the synset, or attach under it"),
        sa.Column("verdict", sa.Text(), comment="known sense, new word, new concept or unplaced"),
        sa.Column("score", sa.Double(), comment="The system's own score; higher is better"),
        sa.Column("confidence", sa.Double(), comment="Chance of being right, if the system knows"),
        sa.Column("path", sa.Text(), comment="The synsets from a root down to the candidate"),
        sa.Column("evidence", sa.Text(), nullable=False, comment="Why, in words"),
        sa.Column("phrases", sa.ARRAY(sa.Text()), comment="Words of the definition that matched"),
        comment="A candidate place for a sense",
    )
    op.create_table(
        "relations",
        sa.Column(
            "source_id", sa.Text(), nullable=False, comment="The synset that the link leaves"
        ),
        sa.Column(
            "relation",
            sa.Text(),
            nullable=False,
            comment="What the target is to the source, by its WN-LMF name",
        ),
        sa.Column(
            "target_id", sa.Text(), nullable=False, comment="The synset that the link reaches"
        ),
        sa.Column(
            "position", sa.Integer(), nullable=False, comment="Order among the source's links"
        ),
        sa.Column(
            "origin",
            sa.Text(),
            server_default="wordnet",
            nullable=False,
            comment="'wordnet' if ingested with the wordnet, 'accepted' if added by accept",
        ),
        comment="A link between synsets; a link that has an inverse is stored both ways",
    )
    op.create_table(
        "runs",
        sa.Column(
            "run_id", sa.Integer(), autoincrement=False, nullable=False, comment="Counts up from 1"
        ),
        sa.Column("task", sa.Text(), nullable=False, comment="place, discriminate or sweep"),
        sa.Column("system", sa.Text(), nullable=False, comment="The system that answered"),
        sa.Column("settings", sa.JSON(), nullable=False, comment="The system's settings"),
        sa.Column(
            "source",
            sa.Text(),
            nullable=False,
            comment="The file or dictionary that the items came from",
        ),
        sa.Column("items", sa.Integer(), nullable=False, comment="How many items were given"),
        sa.Column(
            "created_at", sa.DateTime(), nullable=False, comment="When the run was saved, in UTC"
        ),
        sa.PrimaryKeyConstraint("run_id"),
        comment="A saved batch",
    )
    op.create_table(
        "saved_profiles",
        sa.Column("name", sa.Text(), nullable=False, comment="What the profile is called"),
        sa.Column(
            "relations",
            sa.ARRAY(sa.Text()),
            nullable=False,
            comment="Relations whose glosses extend a gloss, in order",
        ),
        sa.Column(
            "stoplist", sa.ARRAY(sa.Text()), nullable=False, comment="Words that are left out"
        ),
        sa.Column(
            "min_word_length", sa.Integer(), nullable=False, comment="Shorter words are left out"
        ),
        sa.Column("gloss_size", sa.Integer(), comment="Tokens kept of an extended gloss, or all"),
        sa.Column("unit", sa.Text(), nullable=False, comment="word or trigram"),
        sa.Column(
            "compounds",
            sa.Text(),
            nullable=False,
            comment="Where compounds become one token: none, wordnet or both",
        ),
        sa.Column(
            "expand_definition",
            sa.Boolean(),
            nullable=False,
            comment="Whether the outside definition is extended too",
        ),
        comment="An overlap profile that a user saved",
    )
    op.create_table(
        "sense_relations",
        sa.Column(
            "source_key", sa.Text(), nullable=False, comment="The sense that the link leaves"
        ),
        sa.Column("source_id", sa.Text(), nullable=False, comment="That sense's synset"),
        sa.Column(
            "relation",
            sa.Text(),
            nullable=False,
            comment="What the target is to the source, by its WN-LMF name",
        ),
        sa.Column(
            "target_key", sa.Text(), nullable=False, comment="The sense that the link reaches"
        ),
        sa.Column("target_id", sa.Text(), nullable=False, comment="That sense's synset"),
        sa.Column(
            "position", sa.Integer(), nullable=False, comment="Order among the source's links"
        ),
        comment="A link between senses, such as antonym or derivation",
    )
    op.create_table(
        "senses",
        sa.Column(
            "sense_key",
            sa.Text(),
            nullable=False,
            comment="As in dog%1:05:00::; shared by spellings that differ in case",
        ),
        sa.Column(
            "lemma", sa.Text(), nullable=False, comment="The word as it is written, as in Bob Dylan"
        ),
        sa.Column("form", sa.Text(), nullable=False, comment="The lemma in lower case"),
        sa.Column("pos", sa.Text(), nullable=False, comment="n, v, a (satellites included) or r"),
        sa.Column("synset_id", sa.Text(), nullable=False, comment="The synset that the word is in"),
        sa.Column(
            "sense_number",
            sa.Integer(),
            nullable=False,
            comment="Rank among the senses of this form and pos, from 1",
        ),
        sa.Column(
            "position",
            sa.Integer(),
            nullable=False,
            comment="Place among the synset's words, from 1",
        ),
        sa.Column(
            "tag_count",
            sa.Integer(),
            nullable=False,
            comment="How often the sense occurs in the tagged corpora",
        ),
        sa.Column(
            "origin",
            sa.Text(),
            server_default="wordnet",
            nullable=False,
            comment="'wordnet' if ingested with the wordnet, 'accepted' if added by accept",
        ),
        comment="A word in a synset",
    )
    op.create_table(
        "spaces",
        sa.Column("space", sa.Text(), nullable=False, comment="The name of the space"),
        sa.Column("dimensions", sa.Integer(), nullable=False, comment="Numbers in each vector"),
        sa.Column(
            "words",
            sa.Integer(),
            nullable=False,
            comment="How many words have a vector in embeddings",
        ),
        sa.Column(
            "source",
            sa.Text(),
            nullable=False,
            comment="The file or model that the vectors came from",
        ),
        sa.Column(
            "checksum",
            sa.Text(),
            nullable=False,
            comment="Tells whether another ingest brings the same vectors",
        ),
        comment="An embedding space",
    )
    op.create_table(
        "sql_objects",
        sa.Column(
            "name", sa.Text(), nullable=False, comment="The view, macro or materialised view"
        ),
        sa.Column("source", sa.Text(), nullable=False, comment="The SQL that made it"),
        sa.Column(
            "version",
            sa.Text(),
            nullable=False,
            comment="The version of lexstore that installed it",
        ),
        comment="An object that lexstore installed, and reinstalls when its SQL changes",
    )
    op.create_table(
        "sweep_points",
        sa.Column("run_id", sa.Integer(), nullable=False, comment="The sweep"),
        sa.Column(
            "gloss_size", sa.Integer(), nullable=False, comment="The size that glosses were cut to"
        ),
        sa.Column(
            "tokens",
            sa.BigInteger(),
            nullable=False,
            comment="Tokens left in all glosses at that size",
        ),
        sa.Column(
            "wu_palmer",
            sa.Double(),
            nullable=False,
            comment="Mean Wu & Palmer score of the answered senses",
        ),
        sa.Column(
            "lemma_match",
            sa.Double(),
            nullable=False,
            comment="Share of the answers that share a word with the gold",
        ),
        sa.Column(
            "recall", sa.Double(), nullable=False, comment="Share of the senses that were answered"
        ),
        sa.Column(
            "f1", sa.Double(), nullable=False, comment="Harmonic mean of wu_palmer and recall"
        ),
        comment="An overlap profile's scores at one gloss size",
    )
    op.create_table(
        "synset_vectors",
        sa.Column("synset_id", sa.Text(), nullable=False, comment="The synset"),
        sa.Column("pos", sa.Text(), nullable=False, comment="n, v, a (satellites included) or r"),
        sa.Column(
            "text",
            sa.Text(),
            nullable=False,
            comment="What was encoded: the first lemmas and the definition",
        ),
        sa.Column(
            "vector",
            FixedArray(TinyInteger(), 384),
            nullable=False,
            comment="Its direction, scaled to fill -127 to 127",
        ),
        comment="A synset's vector in the default space",
    )
    op.create_table(
        "synsets",
        sa.Column(
            "id", sa.Text(), nullable=False, comment="Offset and part of speech, as in 02084071-n"
        ),
        sa.Column(
            "name",
            sa.Text(),
            nullable=False,
            comment="First lemma, part of speech and sense number, as in dog.n.01",
        ),
        sa.Column(
            "pos",
            sa.Text(),
            nullable=False,
            comment="n, v, a, s (satellite adjective) or r (adverb)",
        ),
        sa.Column(
            "definition", sa.Text(), nullable=False, comment="The gloss without its examples"
        ),
        sa.Column(
            "gloss",
            sa.Text(),
            nullable=False,
            comment="The definition and the examples, as one text",
        ),
        sa.Column("category", sa.Text(), comment="Lexicographer class, as in noun.animal"),
        sa.Column("ili", sa.Text(), comment="Interlingual id, where the wordnet gives one"),
        sa.Column(
            "origin",
            sa.Text(),
            server_default="wordnet",
            nullable=False,
            comment="'wordnet' if ingested with the wordnet, 'accepted' if added by accept",
        ),
        sa.PrimaryKeyConstraint("id"),
        comment="A concept",
    )
    op.create_table(
        "verb_frames",
        sa.Column("sense_key", sa.Text(), nullable=False, comment="The verb's sense"),
        sa.Column("synset_id", sa.Text(), nullable=False, comment="That sense's synset"),
        sa.Column(
            "frame",
            sa.Text(),
            nullable=False,
            comment="The pattern, as in Somebody ----s something",
        ),
        comment="A sentence pattern that a verb sense fits",
    )
    op.create_table(
        "wordnet",
        sa.Column("name", sa.Text(), nullable=False, comment="The wordnet's name"),
        sa.Column(
            "version", sa.Text(), nullable=False, comment="Its version, as its files give it"
        ),
        sa.Column("license", sa.Text(), nullable=False, comment="Its licence, as text or as a URL"),
        sa.Column("checksum", sa.Text(), nullable=False, comment="SHA-256 of the ingested files"),
        comment="The one wordnet that this store holds",
    )
