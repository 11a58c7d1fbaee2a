"""Telling an entry's headwords, and the grammar that follows them, from its body."""

import re
from dataclasses import dataclass

from lexstore.tabular.names import name_key

# What may follow a headword on its line.
HEADWORD_END = re.compile(r" +[/<\[(]|[,;:]|\.? {2}|\. | or | -+ | (?=[a-z]{1,6}\.)|\s*\Z")
BETWEEN_HEADWORDS = re.compile(r"[,;] *| or ")
PRONUNCIATION = r"/{1,2}[^/\n]*/{1,2}"
ABBREVIATION = r"(?:n|v|vt|vi|t|i|a|adj|adv|p|pp|pl|prep|conj|pro|pron|int|interj)\."
# A variant in brackets is grammar only if it has a pronunciation, as in "(Dr /dɔktə/)".
GRAMMAR = re.compile(
    rf"(?:[ ,]*(?:{PRONUNCIATION}|<[^<>\n]*>|(?:and )?{ABBREVIATION}|\(.*?{PRONUNCIATION} *\)))*"
)
# A line that holds only a pronunciation and abbreviations.
GRAMMAR_LINE = re.compile(rf" *(?:{PRONUNCIATION}|[a-z]{{1,6}}\.|[ ,])+\n")
# A short paragraph of them may also have words, as in "/glob/, not, /glohb/, v.,n."
GRAMMAR_PARAGRAPH = re.compile(rf" /.*(?:\n.+)?(?:/|[ ,]{ABBREVIATION})\n\n")


@dataclass(frozen=True)
class Headline:
    headwords: list[str]
    grammar: str
    body: str


def split_headline(text: str, indexed: list[str]) -> Headline:
    """The index says which words are headwords. It drops capitals, so the entry's are used."""
    keys = {name_key(word) for word in indexed}
    first_line, _, body = text.lstrip("\n").partition("\n")
    printed, grammar, rest = _read_first_line(first_line, keys)
    if not printed:
        return Headline(indexed, "", text)
    if rest:
        body = f"{rest}\n{body}"
    if rest or grammar.endswith("."):
        # Capitals only set such a headword off from its text, as in "BORE, n. A person who".
        printed = [word.lower() if word.isupper() else word for word in printed]
    elif not grammar:
        further, body = _further_headwords(body, keys)
        printed += further
        if found := GRAMMAR_PARAGRAPH.match(body) or GRAMMAR_LINE.match(body):
            grammar, body = found[0], body[found.end() :]
    printed_keys = {name_key(word) for word in printed}
    unprinted = [word for word in indexed if name_key(word) not in printed_keys]
    return Headline(printed + unprinted, grammar, body)


def _read_first_line(line: str, keys: set[str]) -> tuple[list[str], str, str]:
    """The line's headwords, their grammar, and any text after those."""
    headwords, grammar = [], ""
    rest = line.rstrip()
    start = 0
    while headword := _leading_headword(rest[start:], keys):
        headwords.append(headword.strip())
        rest = rest[start + len(headword) :]
        if found := GRAMMAR.match(rest):
            grammar += found[0]
            rest = rest[found.end() :]
        if not (separator := BETWEEN_HEADWORDS.match(rest)):
            break
        start = separator.end()
    return headwords, grammar, re.sub(r"\A(?:[\s.,;:]|-+ )+", "", rest)


def _leading_headword(text: str, keys: set[str]) -> str:
    """The longest headword that starts the text, or ""."""
    whole = re.split(" +[/<]", text, maxsplit=1)[0]
    if whole.strip() and name_key(whole) in keys:
        return whole
    starts = [text[: end.start()] for end in HEADWORD_END.finditer(text)]
    matching = [start for start in starts if start.strip() and name_key(start) in keys]
    if not matching:
        return ""
    # Punctuation is no part of a key, so of equal matches the first leaves it out of the headword.
    return max(matching, key=lambda start: len(name_key(start)))


def _further_headwords(body: str, keys: set[str]) -> tuple[list[str], str]:
    """Headwords on lines of their own, and the rest. The last line is a definition in any case."""
    headwords: list[str] = []
    while True:
        line, _, rest = body.partition("\n")
        if not (line[:1].strip() and name_key(line) in keys and rest.strip()):
            return headwords, body
        headwords.append(line.strip())
        body = rest
