"""`encode`, `cosine` and `neighbours`."""

from typing import Annotated

import typer

from lexstore.api.vectors import Neighbour, SynsetNeighbour
from lexstore.cli.groups import Command, app, store
from lexstore.cli.options import (
    ColumnOption,
    EmbeddingsOption,
    FileOption,
    TopOption,
    named_columns,
)
from lexstore.cli.rows_command import RowsCommand, emit
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.rows import columns_of


@app.command(cls=Command)
def encode(
    words: Annotated[
        bool, typer.Option("--words", help="Also encode every lemma and word of a definition.")
    ] = False,
) -> None:
    """Store the wordnet's vectors in the default space now, so that SQL can use them.

    Commands that need them do this by themselves.

    Example: lexstore encode --words
    """
    store().encode(words=words)
    note("The wordnet is encoded.")


@app.command(cls=RowsCommand)
def cosine(
    word1: Annotated[str | None, typer.Argument(help="A word, or any text.")] = None,
    word2: Annotated[str | None, typer.Argument(help="Another.")] = None,
    file: FileOption = None,
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
    column: ColumnOption = None,
) -> None:
    """Give the cosine of two words' vectors.

    Example: lexstore cosine cheetah lion
    """
    if file is not None and word1 is None:
        rows = store().cosine_batch(file, embeddings=embeddings, columns=named_columns(column))
    elif file is None and word1 is not None and word2 is not None:
        score = store().cosine(word1, word2, embeddings=embeddings)
        rows = {"word1": [word1], "word2": [word2], "cosine": [score]}
    else:
        raise LexstoreError("Give either two words, as in lexstore cosine cat dog, or --file FILE.")
    emit(rows)


@app.command(cls=RowsCommand)
def neighbours(
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="A word or, in the default space, any text.")
    ],
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
    top: TopOption = 10,
    synsets: Annotated[
        bool, typer.Option("--synsets", help="List synsets, from the default space, not words.")
    ] = False,
) -> None:
    """List the words or synsets whose vectors are nearest.

    Example: lexstore neighbours "a fast spotted cat of Africa" --synsets
    """
    word = " ".join(words)
    if not synsets:
        rows = columns_of(Neighbour, store().neighbours(word, embeddings=embeddings, top=top))
    elif embeddings == DEFAULT_SPACE:
        rows = columns_of(SynsetNeighbour, store().nearest_synsets(word, top=top))
    else:
        raise LexstoreError("Only the default space has synsets. Leave out --embeddings.")
    emit(rows)
