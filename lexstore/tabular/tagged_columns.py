"""Columns whose names end in a language, such as prefLabel@de."""

import re
from collections.abc import Collection, Iterable

from lexstore.tabular.language_codes import ENGLISH, language_tag, main_language
from lexstore.tabular.names import name_key

NAMESPACE = re.compile(r"\A(?:skos:|rdfs:|dc(?:t|terms)?:|http\S+/skos/core#)")
TAGGED = re.compile(r"(?P<name>.+?)\s*@\s*(?P<code>[A-Za-z]{2,3}(?:[-_][A-Za-z\d]{2,8})*)")
OTHER_MARK = r"(?i)[@_ .:(\[-]+(?:{codes})(?:[-_][a-z]{{2}})?[)\]]?\Z"
# A name such as term_id does not end in the code of Indonesian.
OTHER_MARK_CODES = {ENGLISH: "en|eng|english", "id": "ind"}


def split_tag(cell: str) -> tuple[str, str]:
    """The key of a column's name, and its language tag, which is empty if it has none.

    >>> split_tag("skos:prefLabel@de-ch"), split_tag("Term (pl)")
    (('preflabel', 'de-CH'), ('termpl', ''))
    """
    name = NAMESPACE.sub("", cell[:200])
    if "@" in name and (found := TAGGED.fullmatch(name)) and (tag := language_tag(found["code"])):
        return name_key(found["name"]), tag
    return name_key(name), ""


def plain_key(cell: str, language: str = ENGLISH) -> str:
    """The key of a column's name, without a mark of this language. Any other mark stays in it.

    >>> [plain_key(cell, "de") for cell in ("skos:prefLabel@de", "Term (de)", "term@en")]
    ['preflabel', 'term', 'termen']
    """
    language = main_language(language)
    key, tag = split_tag(cell)
    if main_language(tag) == language:
        return key
    mark = OTHER_MARK.format(codes=OTHER_MARK_CODES.get(language, re.escape(language)))
    return name_key(re.sub(mark, "", NAMESPACE.sub("", cell[:200])))


def tagged_columns(names: Iterable[str], keys: Collection[str]) -> dict[str, str]:
    """The tag of each column that has one, and whose name has one of these keys."""
    split = {name: split_tag(name) for name in names if "@" in name}
    return {name: tag for name, (key, tag) in split.items() if tag and key in keys}
