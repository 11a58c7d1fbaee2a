"""`synonyms`, `antonyms`, `derived-forms` and `best-lemma`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import app, store_of
from lexstore.cli.options import FormatOption, OutputOption, PosOption, emit
from lexstore.progress import note
from lexstore.tabular.rows import Rows

Words = Annotated[
    list[str], typer.Argument(metavar="WORD_OR_ID", help="A word or phrase in any form, or an id.")
]


@app.command()
def synonyms(
    ctx: typer.Context,
    words: Words,
    pos: PosOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the other words of a word's synsets.

    Example: lexstore synonyms car
    """
    _show(ctx, "synonym", store_of(ctx).synonyms(" ".join(words), pos), format, output)


@app.command()
def antonyms(
    ctx: typer.Context,
    words: Words,
    pos: PosOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List a word's opposites.

    Example: lexstore antonyms light --pos adjective
    """
    _show(ctx, "antonym", store_of(ctx).antonyms(" ".join(words), pos), format, output)


@app.command()
def derived_forms(
    ctx: typer.Context,
    words: Words,
    pos: PosOption = None,
    target_pos: Annotated[
        str | None, typer.Option(metavar="POS", help="Only forms of this part of speech.")
    ] = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List a word's forms in other parts of speech.

    Example: lexstore derived-forms die --target-pos noun
    """
    forms = store_of(ctx).derived_forms(" ".join(words), pos, target_pos=target_pos)
    _show(ctx, "derived_form", forms, format, output)


@app.command()
def best_lemma(
    ctx: typer.Context,
    words: Words,
    pos: PosOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Show the likeliest lemma of a word.

    Example: lexstore best-lemma geese
    """
    best = store_of(ctx).best_lemma(" ".join(words), pos)
    _show(ctx, "lemma", [best] if best else [], format, output)


def _show(
    ctx: typer.Context, column: str, lemmas: list[str], format: str | None, output: Path | None
) -> None:
    word = " ".join(ctx.params["words"])
    if not lemmas:
        # An unknown word is an error, which suggests other spellings.
        store_of(ctx).entries(word, ctx.params["pos"])
        note(f"The wordnet has {word!r}, but lists no {column.replace('_', ' ')} that fits.")
    emit(ctx, Rows([column], [[each] for each in lemmas]), format, output)
