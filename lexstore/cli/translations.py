"""`translate`, `ingest translations` and `remove translations`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import app, ingest, remove, store_of
from lexstore.cli.options import FormatOption, OutputOption, PosOption, emit
from lexstore.errors import LexstoreError
from lexstore.lexicon.results import Translation
from lexstore.progress import note
from lexstore.tabular.rows import Rows

CODE_HELP = "A language code, such as es or spa. By default the wordnet's own language."


@app.command()
def translate(
    ctx: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="WORD_OR_ID", help="A word, or an id.")],
    from_lang: Annotated[str | None, typer.Option("--from", metavar="CODE", help=CODE_HELP)] = None,
    to_lang: Annotated[str | None, typer.Option("--to", metavar="CODE", help=CODE_HELP)] = None,
    pos: PosOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the words of another language for each sense of a word.

    Example: lexstore translate cane --from it --to es
    """
    if not (from_lang or to_lang):
        raise LexstoreError("Name a language with --from CODE, --to CODE or both.")
    store, word = store_of(ctx), " ".join(words)
    found = store.translate(word, from_lang, to_lang, pos=pos)
    # `entries` fails, with the reason, if the word itself is unknown.
    if not found and store.entries(word, pos, lang=from_lang):
        note(f"No sense of {word!r} has a word in {to_lang}.")
    emit(
        ctx,
        Rows.of(Translation, found),
        format,
        output,
        brief=["translation", "name", "definition"],
    )


@ingest.command("translations")
def ingest_translations(
    ctx: typer.Context,
    path: Annotated[
        Path,
        typer.Argument(
            help="A tab or WN-LMF file, a folder or archive of them, or an NLTK corpus."
        ),
    ],
) -> None:
    """Attach other languages' words, definitions and examples to the synsets.

    Example: lexstore ingest translations omw-1.4
    """
    store_of(ctx).ingest_translations(path)


@remove.command("translations")
def remove_translations(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(help="A language code, or a lexicon's name.")],
) -> None:
    """Remove the translations for a language, or one lexicon.

    Example: lexstore remove translations it
    """
    store_of(ctx).remove_translations(name)
