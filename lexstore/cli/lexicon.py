"""`lookup`, `search`, `related`, `shortest-path` and `similarity`."""

from typing import Annotated

import typer

from lexstore.cli.entry_page import show_page
from lexstore.cli.groups import app, store
from lexstore.cli.options import ColumnOption, FileOption, PosOption, named_columns
from lexstore.cli.rows_command import RowsCommand, emit, output
from lexstore.errors import LexstoreError
from lexstore.lexicon.results import Found, Link, Reached, Sense, SenseInContext, Similarity
from lexstore.lexicon.similarity import MEASURES, measures_named
from lexstore.progress import note
from lexstore.tabular.rows import columns_of


@app.command(cls=RowsCommand)
def lookup(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORD_OR_ID", help="A word or phrase in any form, or an id."),
    ] = None,
    pos: PosOption = None,
    context: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help="The word's sentence: put the sense that it means first."
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The word's language, such as es or spa.")
    ] = None,
    file: FileOption = None,
    column: ColumnOption = None,
) -> None:
    """Show a word's senses, with their relations and hypernyms. With --format, a row a sense.

    Example: lexstore lookup ice creams
    """
    word = " ".join(words or ())
    if bool(words) == bool(file):
        raise LexstoreError("Give either a word, as in lexstore lookup dog, or --file FILE.")
    if file:
        rows = store().lookup_batch(file, pos, lang=lang, columns=named_columns(column))
        emit(rows)
    elif context is not None:
        if not (chosen := store().lookup(word, pos, lang=lang, context=context)):
            store().entries(word, pos)  # Raises the error that suggests other spellings.
        brief = ["probability", "name", "evidence", "definition"]
        emit(columns_of(SenseInContext, chosen), brief=brief)
    elif output().format or output().path:
        senses = store().lookup(word, pos, lang=lang) or [
            entry.sense for entry in store().entries(word, pos, lang=lang)
        ]
        emit(columns_of(Sense, senses))
    else:
        show_page(store().entries(word, pos, lang=lang))


@app.command(cls=RowsCommand)
def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="The words to find.")],
    pos: PosOption = None,
    top: Annotated[int | None, typer.Option(metavar="K", help="Only the first K.")] = None,
) -> None:
    """Find the definitions that have all of some words, in any inflection.

    Example: lexstore search striped african equine
    """
    found = store().search(" ".join(words), pos, top=top)
    emit(columns_of(Found, found))
    if not found:
        note("No definition has all of these words. lexstore overlap finds those that have some.")


@app.command(cls=RowsCommand)
def related(
    synset: Annotated[str, typer.Argument(help="An id in any spelling, such as dog.n.01.")],
    relations: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RELATION]...", help="Such as hyponym. By default, every one."),
    ] = None,
    closure: Annotated[
        bool, typer.Option("--closure", help="Follow the relations as far as they lead.")
    ] = False,
) -> None:
    """List the synsets that a synset is linked to.

    Example: lexstore related dog.n.01 hyponym --closure
    """
    if not closure:
        links = columns_of(Link, store().related(synset, *relations or ()))
        emit(links, brief=["relation", "lemma", "name", "definition"])
    elif relations:
        emit(columns_of(Reached, store().closure(synset, *relations)))
    else:
        raise LexstoreError(f"Name a relation to follow: related {synset} hyponym --closure.")


@app.command(cls=RowsCommand)
def shortest_path(
    synset1: Annotated[str, typer.Argument(metavar="A", help="An id in any spelling.")],
    synset2: Annotated[str, typer.Argument(metavar="B", help="Another.")],
) -> None:
    """Show the shortest path between two synsets, by way of a hypernym of both.

    Example: lexstore shortest-path dog.n.01 cat.n.01
    """
    names = store().shortest_path(synset1, synset2)
    emit({"distance": list(range(len(names))), "name": names})
    if not names:
        note("No synset is above both, so the hierarchy has no path between them.")


@app.command(cls=RowsCommand)
def similarity(
    word1: Annotated[str | None, typer.Argument(metavar="A", help="A word or an id.")] = None,
    word2: Annotated[str | None, typer.Argument(metavar="B", help="Another.")] = None,
    measure: Annotated[
        list[str] | None,
        typer.Option(
            "--measure",
            "-m",
            metavar="NAME",
            help=f"{', '.join(MEASURES)} or all; wup by default. May be repeated.",
        ),
    ] = None,
    lang: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="The language of both words, or of each, as in it,en."),
    ] = None,
    file: FileOption = None,
    column: ColumnOption = None,
) -> None:
    """Score two synsets, or two words by their best pair of senses.

    Example: lexstore similarity cheetah lion --measure all
    """
    measures = measures_named(measure or "wup")
    if file and word1 is None:
        rows = store().similarity_batch(file, measures, lang=lang, columns=named_columns(column))
        emit(rows)
    elif word1 is not None and word2 is not None and not file:
        scores = [store().similarity(word1, word2, name, lang=lang) for name in measures]
        brief = ["measure", "score", "name1", "name2"]
        emit(columns_of(Similarity, scores), brief=brief)
        if all(found.score is None for found in scores):
            note(
                "No senses can be compared. They must share a part of speech. Adjectives, adverbs "
                "and concepts under unconnected roots need --measure lesk."
            )
    else:
        raise LexstoreError(
            "Give either two words, as in lexstore similarity cat dog, or --file FILE."
        )
