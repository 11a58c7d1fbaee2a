"""Language codes as people and files write them.

langcodes is slow to import, so a file that is all in English does without it.
"""

import re
from functools import cache

from lexstore.errors import LexstoreError

ENGLISH = "en"


def language_tag(code: str) -> str | None:
    """The usual BCP 47 tag for a code in that form or in NLTK's, or None if it is neither.

    >>> [language_tag(code) for code in ("spa", "pt_br", "cmn", "ita_iwn", "Spanish")]
    ['es', 'pt-BR', 'zh', 'it-x-iwn', None]
    """
    import langcodes

    code = re.sub(r"^([a-z]{3})_([a-z]{3,})$", r"\1-x-\2", code.strip().lower())
    return langcodes.standardize_tag(code, macro=True) if langcodes.tag_is_valid(code) else None


def parse_language(code: str) -> str:
    """The tag for the argument `lang`."""
    if tag := language_tag(code):
        return tag
    raise LexstoreError(f"{code!r} is not a language code. Give `lang=` one such as de or pt-BR.")


@cache
def standard_tag(code: str) -> str:
    """As `language_tag`, but a made-up code stays, in lower case."""
    return code if code in ("", ENGLISH) else language_tag(code) or code.lower()


@cache
def main_language(code: str) -> str:
    """The language without its region or script.

    >>> [main_language(code) for code in ("de-CH", "deu", "en_GB", "")]
    ['de', 'de', 'en', '']
    """
    return standard_tag(re.split("[-_ ]", code.lower())[0]).partition("-")[0]


def nltk_code(code: str, tag: str) -> str:
    """NLTK's name for the language that a file gives as `code`, and the store as `tag`."""
    import langcodes

    language = re.split("[-_]", code.strip().lower())[0]
    if len(language) == 2:
        language = langcodes.get(language).to_alpha3()
    return "_".join([language, *tag.split("-x-")[1:]])
