"""The wordnet itself."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata


def _origin() -> sa.Column[str]:
    return sa.Column(
        "origin",
        sa.Text,
        nullable=False,
        server_default="wordnet",
        comment="'wordnet' if ingested with the wordnet, 'accepted' if added by accept",
    )


wordnet = sa.Table(
    "wordnet",
    metadata,
    column("name", sa.Text, "The wordnet's name"),
    column("version", sa.Text, "Its version, as its files give it"),
    column("license", sa.Text, "Its licence, as text or as a URL"),
    column("checksum", sa.Text, "SHA-256 of the ingested files"),
    column("lexicon_id", sa.Text, "Its id in WN-LMF, which starts its synsets' ids", nullable=True),
    column("has_wn30_offsets", sa.Boolean, "Whether its ids are Princeton's 3.0", nullable=True),
    column("taxonomy_format", sa.Text, "For a taxonomy, the format it came in", nullable=True),
    comment="The one wordnet or taxonomy that this store holds",
)

taxonomy_source = sa.Table(
    "taxonomy_source",
    metadata,
    column("content", sa.LargeBinary, "The file's bytes"),
    column("reserved_ids", sa.ARRAY(sa.Text), "Its ids of things other than concepts"),
    column("id_range", sa.Text, "The ids that new concepts may get, as FIRST..LAST", nullable=True),
    column("file_name", sa.Text, "A table's file, with #SHEET if one was chosen", nullable=True),
    column("chosen_columns", sa.Text, "The columns chosen for a table, as JSON", nullable=True),
    comment="Internal: the file of a taxonomy's release, which export gives back with the changes",
)

synsets = sa.Table(
    "synsets",
    metadata,
    column("id", sa.Text, "Offset and part of speech, as in 02084071-n", key=True),
    column("name", sa.Text, "First lemma, part of speech and sense number, as in dog.n.01"),
    column("pos", sa.Text, "n, v, a, s (satellite adjective) or r (adverb)"),
    column("definition", sa.Text, "The gloss without its examples"),
    column("gloss", sa.Text, "The definition and the examples, as one text"),
    column("category", sa.Text, "Lexicographer class, as in noun.animal", nullable=True),
    column("ili", sa.Text, "Interlingual id, where the wordnet gives one", nullable=True),
    _origin(),
    comment="A concept",
)

senses = sa.Table(
    "senses",
    metadata,
    column("sense_key", sa.Text, "As in dog%1:05:00::; shared by spellings that differ in case"),
    column("lemma", sa.Text, "The word as it is written, as in Bob Dylan"),
    column("form", sa.Text, "The lemma in lower case"),
    column("pos", sa.Text, "n, v, a (satellites included) or r"),
    column("synset_id", sa.Text, "The synset that the word is in"),
    column("sense_number", sa.Integer, "Rank among the senses of this form and pos, from 1"),
    column("position", sa.Integer, "Place among the synset's words, from 1"),
    column("tag_count", sa.Integer, "How often the sense occurs in the tagged corpora"),
    _origin(),
    comment="A word in a synset",
)

relations = sa.Table(
    "relations",
    metadata,
    column("source_id", sa.Text, "The synset that the link leaves"),
    column("relation", sa.Text, "What the target is to the source, by its WN-LMF name"),
    column("target_id", sa.Text, "The synset that the link reaches"),
    column("position", sa.Integer, "Order among the source's links"),
    _origin(),
    comment="A link between synsets; a link that has an inverse is stored both ways",
)

sense_relations = sa.Table(
    "sense_relations",
    metadata,
    column("source_key", sa.Text, "The sense that the link leaves"),
    column("source_id", sa.Text, "That sense's synset"),
    column("relation", sa.Text, "What the target is to the source, by its WN-LMF name"),
    column("target_key", sa.Text, "The sense that it reaches, if not a synset", nullable=True),
    column("target_id", sa.Text, "The synset that it reaches, or that sense's"),
    column("position", sa.Integer, "Order among the source's links"),
    comment="A link between senses, such as antonym or derivation",
)

examples = sa.Table(
    "examples",
    metadata,
    column("synset_id", sa.Text, "The synset that the example shows in use"),
    column("position", sa.Integer, "Order among the synset's examples, from 1"),
    column("example", sa.Text, "The phrase or sentence"),
    _origin(),
    comment="An example of a synset",
)

verb_frames = sa.Table(
    "verb_frames",
    metadata,
    column("sense_key", sa.Text, "The verb's sense"),
    column("synset_id", sa.Text, "That sense's synset"),
    column("frame", sa.Text, "The pattern, as in Somebody ----s something"),
    comment="A sentence pattern that a verb sense fits",
)

inflections = sa.Table(
    "inflections",
    metadata,
    column("pos", sa.Text, "n, v, a or r"),
    column("form", sa.Text, "The inflected form in lower case, as in teeth"),
    column("base", sa.Text, "Its base form in lower case, as in tooth"),
    comment="A morphological exception: an inflected form that no suffix rule explains",
)

wordnet_details = sa.Table(
    "wordnet_details",
    metadata,
    column("synset_id", sa.Text, "The synset that it is about, if any", nullable=True),
    column("lemma", sa.Text, "The word of that synset that it is about, if any", nullable=True),
    column("element", sa.Text, "Its WN-LMF element, as in Sense or Pronunciation"),
    column("item", sa.Text, "The element's text, or a link's relation and target", nullable=True),
    column("position", sa.Integer, "The element's place in a WN-LMF file", nullable=True),
    column("parent", sa.Integer, "The position of the Form that holds it", nullable=True),
    column("attribute", sa.Text, "As in adjposition or dc:source", nullable=True),
    column("value", sa.Text, "The attribute's value", nullable=True),
    comment="An element or attribute of the wordnet's files that no other table holds",
)

corpus_counts = sa.Table(
    "corpus_counts",
    metadata,
    column("synset_id", sa.Text, "A noun or verb synset"),
    column("frequency", sa.Double, "How often it or a synset below it occurs in the corpus"),
    column("source", sa.Text, "The name of the file, as in ic-brown.dat"),
    comment="A line of the ingested information-content file; empty while tag counts serve instead",
)
