"""`ingest embeddings`, `remove embeddings`, `encode`, `cosine` and `neighbours`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexstore.api.vectors import Neighbour, SynsetNeighbour
from lexstore.cli.groups import app, ingest, remove, store_of
from lexstore.cli.options import (
    ColumnOption,
    EmbeddingsOption,
    FileOption,
    FormatOption,
    NameOption,
    OutputOption,
    ReplaceOption,
    TopOption,
    emit,
    named_columns,
)
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.rows import Rows


@ingest.command("embeddings")
def ingest_embeddings(
    ctx: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            help="word2vec, GloVe or fastText vectors, compressed or not, or a name that gensim's "
            "downloader knows, such as glove-wiki-gigaword-100."
        ),
    ],
    name: NameOption,
    limit: Annotated[int | None, typer.Option(metavar="K", help="Keep the first K rows.")] = None,
    format: Annotated[
        Literal["auto", "gensim"],
        typer.Option(
            metavar="FORMAT",
            help="auto, or gensim for gensim's own files. They are pickles, and can run code.",
        ),
    ] = "auto",
    replace: ReplaceOption = False,
) -> None:
    """Load word vectors as a named space.

    Example: lexstore ingest embeddings GoogleNews-vectors-negative300.bin.gz --name news
    """
    space = store_of(ctx).ingest_embeddings(file, name, limit=limit, format=format, replace=replace)
    note(f"The space {name} holds {space.words:,} words of {space.dimensions:,} dimensions.")


@remove.command("embeddings")
def remove_embeddings(
    ctx: typer.Context, name: Annotated[str, typer.Argument(help="The space.")]
) -> None:
    """Remove an embedding space and the models trained on it.

    Example: lexstore remove embeddings news
    """
    store_of(ctx).remove_embeddings(name)
    note(f"Removed the space {name}.")


@app.command()
def encode(
    ctx: typer.Context,
    words: Annotated[
        bool, typer.Option("--words", help="Also encode every lemma and word of a definition.")
    ] = False,
) -> None:
    """Store the wordnet's vectors in the default space now, so that SQL can use them.

    Commands that need them do this by themselves.

    Example: lexstore encode --words
    """
    store_of(ctx).encode(words=words)
    note("The wordnet is encoded.")


@app.command()
def cosine(
    ctx: typer.Context,
    word1: Annotated[str | None, typer.Argument(help="A word, or any text.")] = None,
    word2: Annotated[str | None, typer.Argument(help="Another.")] = None,
    file: FileOption = None,
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Give the cosine of two words' vectors.

    Example: lexstore cosine cheetah lion
    """
    store = store_of(ctx)
    if file is not None and word1 is None:
        rows = store.cosine_batch(file, embeddings=embeddings, columns=named_columns(column))
    elif file is None and word1 is not None and word2 is not None:
        score = store.cosine(word1, word2, embeddings=embeddings)
        rows = Rows(["word1", "word2", "cosine"], [(word1, word2, score)])
    else:
        raise LexstoreError("Give either two words, as in lexstore cosine cat dog, or --file FILE.")
    emit(ctx, rows, format, output)


@app.command()
def neighbours(
    ctx: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="A word or, in the default space, any text.")
    ],
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
    top: TopOption = 10,
    synsets: Annotated[
        bool, typer.Option("--synsets", help="List synsets, from the default space, not words.")
    ] = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the words or synsets whose vectors are nearest.

    Example: lexstore neighbours "a fast spotted cat of Africa" --synsets
    """
    store, word = store_of(ctx), " ".join(words)
    if not synsets:
        rows = Rows.of(Neighbour, store.neighbours(word, embeddings=embeddings, top=top))
    elif embeddings == DEFAULT_SPACE:
        rows = Rows.of(SynsetNeighbour, store.nearest_synsets(word, top=top))
    else:
        raise LexstoreError("Only the default space has synsets. Leave out --embeddings.")
    emit(ctx, rows, format, output)
