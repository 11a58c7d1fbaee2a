"""`overlap`, `profile` and `profiles`."""

from typing import Annotated, Literal

import typer

from lexstore.cli.groups import Command, app, store
from lexstore.cli.options import PosOption, TopOption
from lexstore.cli.rows_command import RowsCommand, emit
from lexstore.lexicon.results import Overlap
from lexstore.progress import note
from lexstore.tabular.rows import columns_of


@app.command(cls=RowsCommand)
def overlap(
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="A definition, or any other text.")
    ],
    profile: Annotated[
        str, typer.Option(metavar="NAME", help="duluth1 to duluth4, or one you saved.")
    ] = "duluth4",
    pos: PosOption = None,
    top: TopOption = 10,
) -> None:
    """List the synsets whose glosses share most with a text.

    Example: lexstore overlap "a large spotted cat of Africa" --top 3
    """
    overlaps = store().overlap(" ".join(words), profile, pos=pos, top=top)
    if not overlaps:
        note("No gloss shares a word with this text.")
    emit(columns_of(Overlap, overlaps))


@app.command(cls=Command)
def profile(
    name: Annotated[str, typer.Argument(help="What to call it.")],
    base: Annotated[
        str, typer.Option(metavar="NAME", help="The profile to start from.")
    ] = "duluth4",
    relations: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="Relations that extend a gloss, in order, with commas; or none."
        ),
    ] = None,
    stoplist: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A word list, an NSP regex file, default or none."),
    ] = None,
    min_word_length: Annotated[
        int | None, typer.Option(metavar="N", help="Leave out shorter words.")
    ] = None,
    gloss_size: Annotated[
        int | None,
        typer.Option(metavar="N", help="Tokens to keep of an extended gloss; 0 keeps all."),
    ] = None,
    unit: Annotated[
        Literal["word", "trigram"] | None,
        typer.Option("--unit", metavar="UNIT", help="word or trigram."),
    ] = None,
    compounds: Annotated[
        Literal["none", "wordnet", "both"] | None,
        typer.Option(metavar="SIDE", help="Where light year is one token: none, wordnet or both."),
    ] = None,
    expand_definition: Annotated[
        bool | None,
        typer.Option(
            "--expand-definition/--no-expand",
            help="Add the glosses of the outside definition's words to it.",
        ),
    ] = None,
) -> None:
    """Save an overlap profile, for overlap --profile, place --system and SQL.

    Example: lexstore profile mine --base duluth4 --compounds both --gloss-size 50
    """
    saved = store().profile(
        name,
        base,
        relations=relations,
        stoplist=stoplist,
        min_word_length=min_word_length,
        gloss_size=gloss_size,
        unit=unit,
        compounds=compounds,
        expand_definition=expand_definition,
    )
    note(f"Saved the profile {saved.name}.")


@app.command(cls=RowsCommand)
def profiles() -> None:
    """List the overlap profiles and their settings.

    Example: lexstore profiles --format json
    """
    found = store().profiles()
    rows = columns_of(type(found[0]), found) | {"stop_words": [len(p.stoplist) for p in found]}
    emit(rows, brief=[column for column in rows if column != "stoplist"])
