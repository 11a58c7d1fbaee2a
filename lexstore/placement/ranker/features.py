"""The features that the ranker's network reads, for one operation on one candidate synset.

A word's *share* is how often it has the candidate as its meaning. A *vote* is the candidate's
softmax weight among the nearest synsets: the gloss vote is over the synsets most like the sense,
and the query vote over the parents that the query encoder proposes.
"""

from lexstore.inference import FeatureList

FROM_WORDS = {
    "known": "The share of the term",
    "alias": "The share of another name or spelling of the term",
    "whole_clause": "The share of a whole clause of the definition",
    "genus": "The share of the definition's genus",
    "second_genus": "The share of a word that is coordinated with the genus",
    "empty_head": 'The share of a head such as "kind" in "a kind of"',
    "quality_head": 'The share of a head such as "state" in "the state of being"',
    "later_head": "The share of the head of a later phrase",
    "other_word": "The share of any other word of the definition",
    "derived": "How strongly it is related in form to the definition's first words",
    "term_head": "The share of the term's head",
    "term_ending": "The share of a word that the term ends in",
    "term_word": "The share of any word of the term",
    "mention_words": "Words in the longest phrase of the definition that names it",
    "mentions": "Phrases of the definition that name it",
    "term_part_size": "The size of the longest part of the term that names it",
    "polysemy": "Senses of the least ambiguous word that names it",
    "shared_words": "Content words that its gloss shares with the definition",
    "gloss_overlap": "Those, as a part of the definition's",
    "term_in_gloss": "The part of the term's words that its gloss has",
    "same_ending_children": "Its children whose names end as the term does",
    "same_ending_share": "Those, as a part of all the synsets whose names end so",
}
FROM_VECTORS = {
    "gloss_vote": "Its gloss vote",
    "query_vote": "Its query vote",
    "query_cosine": "Its cosine with the query encoder's vector",
    "query_score": "That, and a bonus for having many children",
    "term_cosine": "Its cosine with the term",
    "definition_cosine": "Its cosine with the definition",
    "subject_cosine": "Its cosine with the domain and the entry's labels",
    "blend_cosine": "Its cosine with the term and the definition together",
    "family_cosine": "The same for the sum of its vector and its children's",
    "family_term_cosine": "That sum's cosine with the term",
    "family_query_cosine": "That sum's cosine with the query encoder's vector",
    "wordless_cosine": "For the term's closest senses, definition_cosine without their own words",
}
FROM_RELATIVES = {
    "child_gloss_votes": "Its children's gloss votes",
    "child_query_votes": "Its children's query votes",
    "near_children": "Its children that have a gloss vote",
    "known_child": "The term's share in its children",
    "genus_child": "The genus's share in its children",
    "term_head_child": "The share of the term's head in its children",
    "derived_child": "How strongly its children are related in form to the definition",
    "mentioned_child": "The share of the definition's other words in its children",
    "sibling_gloss_votes": "The gloss votes of its parent's children",
    "parent_query_vote": "Its parent's query vote",
    "under_genus": "The genus's share in an ancestor, over the distance",
    "under_term_head": "The same for the term's head",
    "under_other_head": "The same for the definition's other heads",
    "ancestor_gloss_votes": "Its ancestors' gloss votes, each over its distance",
    "ancestor_query_votes": "Its ancestors' query votes",
    "above_genus": "The genus's share in its descendants",
    "descendant_gloss_votes": "Its descendants' gloss votes",
    "descendant_query_votes": "Its descendants' query votes",
    "category_gloss_votes": "The gloss votes in its lexicographer class",
    "category_query_votes": "The query votes in its lexicographer class",
}
OF_THE_SYNSET = {
    "tag_count": "How often it occurs in the tagged corpora",
    "lemmas": "Its words",
    "children": "Its children",
    "depth": "Its least distance from a root",
    "instance_share": "The part of its children that are instances",
    "is_instance": "Whether it is an instance itself",
    "is_capitalised": "Whether all its words have capitals",
    "is_defined": "Whether it has a definition",
}
OF_THE_SENSE = {
    "is_noun": "Whether the sense is a noun",
    "is_verb": "Whether it is a verb",
    "individual": "The probability that it names an individual",
    "has_definition": "Whether it has a definition",
    "has_subject": "Whether it has a domain or a label",
    "has_inner_capital": "Whether the term has a capital after its first letter",
    "term_words": "Words in the term",
    "term_agreement": "The cosine of the term with the definition",
    "is_taxonomy": "Whether the store holds a user's taxonomy, and not a wordnet",
}
# Where one of these is missing the candidate comes last. Any other missing feature is 0.
RANKS = {
    "gloss_rank": "Its place among the synsets most like the sense",
    "query_rank": "Its place among the parents that the query encoder proposes",
    "nearest_child_rank": "The best gloss_rank of its children",
    "parent_query_rank": "The best query_rank of its parents",
    "mention_position": "The place of the definition's first word that names it",
    "mention_rank": "Its order among the synsets that the definition names",
    "ancestor_mention_rank": "The best mention_rank of its ancestors",
    "descendant_mention_rank": "The best mention_rank of its descendants",
    "mention_heads": "The heads of phrases up to that word",
    "sense_number": "Its number among the senses of a word that names it",
}
MEASURED = FROM_WORDS | FROM_VECTORS | FROM_RELATIVES | OF_THE_SYNSET | OF_THE_SENSE | RANKS

# The network scores one option at a time, so it is also told how the candidate compares with the
# item's other candidates. Each key selects the candidates for which that feature is positive
# ("lemmas" selects all), and its list names the features on which they are compared.
COMPARED = {
    "lemmas": [
        "query_score", "term_cosine", "definition_cosine", "subject_cosine", "family_cosine",
        "family_term_cosine", "gloss_overlap", "mention_words", "term_part_size",
    ],
    "known": [
        "query_score", "definition_cosine", "subject_cosine", "gloss_overlap", "gloss_vote",
        "parent_query_vote", "ancestor_query_votes", "tag_count", "polysemy",
    ],
    "wordless_cosine": ["wordless_cosine"],
    "alias": ["query_score", "definition_cosine"],
    "genus": ["query_score", "definition_cosine"],
    "term_head": ["query_score", "definition_cosine"],
}  # fmt: skip
COMPARISONS = {
    f"{kind}_{name}_among_{rivals}": f"{wording} {name} of the candidates that have a {rivals}"
    for rivals, names in COMPARED.items()
    for name in names
    for kind, wording in (("best", "The best"), ("gap", "How far it is below the best"))
}

FEATURES = FeatureList(
    "ranker", MEASURED | COMPARISONS | {"is_merge": "Whether the option is to merge, or to attach"}
)
