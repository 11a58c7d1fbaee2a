"""The commands that list words: synonyms, antonyms, other forms and translations."""

from typing import Annotated

import typer

from lexstore.cli.groups import app, store
from lexstore.cli.options import PosOption, WordsArgument
from lexstore.cli.rows_command import RowsCommand, emit
from lexstore.errors import LexstoreError
from lexstore.lexicon.results import Translation
from lexstore.progress import note
from lexstore.tabular.rows import columns_of

CODE_HELP = "A language code, such as es or spa. By default the wordnet's own language."


@app.command(cls=RowsCommand)
def synonyms(words: WordsArgument, pos: PosOption = None) -> None:
    """List the other words of a word's synsets.

    Example: lexstore synonyms car
    """
    word = " ".join(words)
    _emit_lemmas("synonym", store().synonyms(word, pos), word, pos)


@app.command(cls=RowsCommand)
def antonyms(words: WordsArgument, pos: PosOption = None) -> None:
    """List a word's opposites.

    Example: lexstore antonyms light --pos adjective
    """
    word = " ".join(words)
    _emit_lemmas("antonym", store().antonyms(word, pos), word, pos)


@app.command(cls=RowsCommand)
def derived_forms(
    words: WordsArgument,
    pos: PosOption = None,
    target_pos: Annotated[
        str | None, typer.Option(metavar="POS", help="Only forms of this part of speech.")
    ] = None,
) -> None:
    """List a word's forms in other parts of speech.

    Example: lexstore derived-forms die --target-pos noun
    """
    word = " ".join(words)
    _emit_lemmas("derived_form", store().derived_forms(word, pos, target_pos=target_pos), word, pos)


@app.command(cls=RowsCommand)
def best_lemma(words: WordsArgument, pos: PosOption = None) -> None:
    """Show the likeliest lemma of a word.

    Example: lexstore best-lemma geese
    """
    word = " ".join(words)
    best = store().best_lemma(word, pos)
    _emit_lemmas("lemma", [best] if best else [], word, pos)


@app.command(cls=RowsCommand)
def translate(
    words: WordsArgument,
    from_lang: Annotated[str | None, typer.Option("--from", metavar="CODE", help=CODE_HELP)] = None,
    to_lang: Annotated[str | None, typer.Option("--to", metavar="CODE", help=CODE_HELP)] = None,
    pos: PosOption = None,
) -> None:
    """List the words of another language for each sense of a word.

    Example: lexstore translate cane --from it --to es
    """
    if not (from_lang or to_lang):
        raise LexstoreError("Name a language with --from CODE, --to CODE or both.")
    word = " ".join(words)
    found = store().translate(word, from_lang, to_lang, pos=pos)
    # `entries` fails, with the reason, if the word itself is unknown.
    if not found and store().entries(word, pos, lang=from_lang):
        note(f"No sense of {word!r} has a word in the language {to_lang!r}.")
    emit(columns_of(Translation, found), brief=["translation", "name", "definition"])


def _emit_lemmas(column: str, lemmas: list[str], word: str, pos: str | None) -> None:
    if not lemmas:
        # An unknown word is an error, which suggests other spellings.
        store().entries(word, pos)
        note(f"The wordnet has {word!r}, but lists no {column.replace('_', ' ')} that fits.")
    emit({column: lemmas})
