"""Language codes as people and files write them."""

import re

import langcodes


def language_tag(code: str) -> str | None:
    """The usual BCP 47 tag for a code in that form or in NLTK's, or None if it is neither.

    >>> [language_tag(code) for code in ("spa", "pt_br", "cmn", "ita_iwn", "Spanish")]
    ['es', 'pt-BR', 'zh', 'it-x-iwn', None]
    """
    code = re.sub(r"^([a-z]{3})_([a-z]{3,})$", r"\1-x-\2", code.strip().lower())
    return langcodes.standardize_tag(code, macro=True) if langcodes.tag_is_valid(code) else None


def nltk_code(code: str, tag: str) -> str:
    """NLTK's name for the language that a file gives as `code`, and the store as `tag`."""
    language = re.split("[-_]", code.strip().lower())[0]
    if len(language) == 2:
        language = langcodes.get(language).to_alpha3()
    return "_".join([language, *tag.split("-x-")[1:]])
