"""Taking a dictionary entry apart: its subject labels, its other names and its definition."""

import html
import re
from dataclasses import dataclass

import pyarrow as pa

LONGEST_ENTRY = 1000
LONGEST_DEFINITION = 300
LONGEST_LABEL_WORDS = 4
LONGEST_NAME_WORDS = 6

MARKUP = re.compile(
    r"""
      \[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]   # a wiki link
    | \[([^\[\]]*)\]\([^()\s]*\)           # a Markdown link
    | (?<!\w)[*_`]+([^*_`]+)[*_`]+(?!\w)   # emphasis
    | </?(?:a|b|br|code|div|em|i|p|span|strong|sub|sup|u)(?:\s+\w+=[^<>]*|\s*/)?>
    | [{}]
    """,
    re.VERBOSE,
)
PREAMBLE = re.compile(
    r"""
    (?: <(?P<tag>[^<>]*)>
      | \((?P<aside>(?:[^()]|\([^()]*\))*)\)
      | \[(?P<note>[^\[\]]*)\]
      | /[^/]{1,60}/                       # a pronunciation
      | \d+[.)](?=\s) | (?:n|v|vt|vi|adj|adv)\.
      | (?P<heading>(?:[^\W\d]+\ ){0,2}[^\W\d]+):(?=\s)
      | (?!in\ an?\ [\w ,-]{1,60}\ (?:manner|way|fashion)(?:[,.;]|$))   # an adverb's meaning
        in\ (?P<field>(?:[\w-]+\ ){0,3}[\w-]+),
    )[ ,:.]*+(?=\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)
REFERENCE = re.compile(
    r"(?:see also|(?-i:See)|same as|short for|stands for|(?:an? )?(?:synonym|abbreviation|acronym"
    r"|initialism|variant spelling|alternative (?:form|spelling)|another (?:name|term|word))"
    r" (?:of|for))[ :]+(?P<name>[^,;.(]+)",
    re.IGNORECASE,
)
ALSO_CALLED = re.compile(
    r"(?:(?:also|formerly|often) (?:called|known as|termed)|called also|a\.?k\.?a\.?) ([^,;.()]+)",
    re.IGNORECASE,
)
SENTENCE = re.compile(
    r"(?P<subject>(?:[^ ;(]+ ){0,9}?[^ ;(]+?),? (?:\([^()]*\) )?"
    r"(?:is defined as|is|are|was|were|refers? to|means|denotes|describes) (?P<predicate>.+)",
    re.IGNORECASE,
)
PRONOUNS = {"it", "this", "they", "these", "this term", "the term"}
# Regular differences between British and American spelling. Each applies in both directions.
SPELLINGS = [("is", "iz"), ("ys", "yz"), ("our", "or"), ("tre", "ter"), ("ae", "e"), ("oe", "e")]
ENTRIES = pa.schema(
    dict.fromkeys(["term", "subject", "definition"], pa.string())
    | dict.fromkeys(["labels", "aliases", "short_clauses"], pa.list_(pa.string()))
)


@dataclass(frozen=True)
class ParsedEntry:
    """`aliases` are other names that the entry gives for its term, and other spellings of it.

    `short_clauses` are parts of the definition so short that they may be synonyms.
    """

    labels: list[str]
    aliases: list[str]
    definition: str | None
    short_clauses: list[str]


def parse_entries(senses: pa.Table) -> pa.Table:
    """Each sense's term and parsed entry. `subject` joins its domain and the entry's labels."""
    rows = []
    for sense in senses.to_pylist():
        entry = parse_entry(sense["term"], sense["definition"])
        subject = ", ".join(filter(None, [sense.get("domain"), *entry.labels]))
        rows.append(vars(entry) | {"term": sense["term"], "subject": subject or None})
    return pa.Table.from_pylist(rows, ENTRIES)


def parse_entry(term: str, text: str | None) -> ParsedEntry:
    """
    >>> entry = parse_entry("yawl", '<sailing> (Or "dandy") 1. A yawl is a small {boat}.')
    >>> entry.labels, entry.aliases, entry.definition
    (['sailing'], ['dandy'], 'a small boat.')
    """
    text = _without_markup(text or "")
    labels, aliases = [], _spelling_variants(term)
    while found := PREAMBLE.match(text):
        text = text[found.end() :]
        remark = next(filter(None, found.groups()), "")
        if found["aside"] and (names := _names_in(remark, term)):
            aliases += names
        elif remark and len(remark.split()) <= LONGEST_LABEL_WORDS and '"' not in remark:
            labels.append(remark.strip(" .").lower())
    aliases += ALSO_CALLED.findall(text)
    text = _predicate(term, text)
    if reference := REFERENCE.match(text):
        aliases.append(reference["name"])
        text = text[reference.start("name") :]
    text = _first_sentences(text)
    clauses = [_as_name(clause) for clause in re.split(r";|\.(?: |$)| \(", text)]
    clauses = [clause for clause in clauses if 0 < len(clause.split()) <= LONGEST_NAME_WORDS]
    aliases += [clause for clause in clauses if _is_acronym(term, clause)]
    # "A dog" on its own names a genus. "A quarrel; a dispute" lists synonyms.
    if re.fullmatch(r"(?i)an? [^;]*", text):
        clauses = [clause for clause in clauses if not text.partition(" ")[2].startswith(clause)]
    return ParsedEntry(labels, list(map(_as_name, aliases)), text or None, clauses)


def _without_markup(text: str) -> str:
    text = html.unescape(" ".join(text[:LONGEST_ENTRY].split()))
    return " ".join(MARKUP.sub(lambda found: "".join(found.groups("")), text).split())


def _names_in(aside: str, term: str) -> list[str]:
    """The names in an opening bracket: (LAN), or (Or "space key"), but not (Law)."""
    if re.match(r"(?i)(?:or|also|formerly|previously|aka)\b", aside):
        return re.findall(r'"([^"]+)"', aside) or aside.partition(" ")[2].split(", ")
    parts = [part.strip() for part in aside.split(",")]
    return [p for p in parts if p.isupper() or _is_acronym(term, p) or _is_acronym(p, term)]


def _is_acronym(short: str, long: str) -> bool:
    """Whether the initials of `long`, with or without those of its little words, spell `short`."""
    words = re.findall(r"[^\W_]+", long.lower())
    spelled = {"".join(w[0] for w in words if len(w) > shortest) for shortest in (0, 2, 3)}
    return len(words) > 1 and re.sub(r"\W", "", short.lower()) in spelled - {""}


def _predicate(term: str, text: str) -> str:
    """The definition without an opening such as "A yawl is". "A mast is missing" has none."""
    if not (sentence := SENTENCE.match(text)):
        return text
    subject, name = sentence["subject"].lower(), re.escape(term.lower())
    names_term = re.search(rf"(?:^|\s){name}(?:e?s)?(?:$|,| or )", subject)
    has_clause = re.search(r"\b(?:that|which|who|whose|when|where|what|if)\b", subject)
    return sentence["predicate"] if subject in PRONOUNS or (names_term and not has_clause) else text


def _first_sentences(text: str) -> str:
    """Cut a long entry to its first sentences, since the rest is usually history and examples."""
    if len(text) <= LONGEST_DEFINITION:
        return text
    start = text[:LONGEST_DEFINITION]
    return start.rpartition(". ")[0] or start


def _as_name(phrase: str) -> str:
    return re.sub(r"(?i)^(?:an?|the|to) ", "", phrase.strip(" \"'“”"))


def _spelling_variants(term: str) -> list[str]:
    """The term written as one word or as two, and with the other country's spelling."""
    word = term.lower()
    variants = {re.sub(r"[ .-]", "", word)}
    if word.isalpha() and len(word) < 25:
        variants |= {f"{word[:cut]} {word[cut:]}" for cut in range(3, len(word) - 2)}
    if len(word) > 5:
        for one, other in SPELLINGS:
            variants |= {word.replace(one, other), word.replace(other, one)}
    return sorted(variants - {word, ""})
