"""The subcommands of `ingest`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexstore.cli.groups import Command, ingest, store
from lexstore.cli.options import ColumnOption, GlossaryLanguageOption, named_columns
from lexstore.progress import note

NameOption = Annotated[
    str, typer.Option("--name", metavar="NAME", help="What to call it in the store.")
]
ReplaceOption = Annotated[
    bool, typer.Option("--replace", help="Replace something different of that name.")
]


@ingest.command("wordnet", cls=Command)
def ingest_wordnet(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="A WNDB folder or zip, a WN-LMF file (plain, gzip or xz), or an NLTK corpus such "
            "as wordnet31. By default, WordNet 3.0."
        ),
    ] = None,
) -> None:
    """Load a wordnet, and make the store if there is none.

    Example: lexstore --db oewn.duckdb ingest wordnet english-wordnet.xml.gz
    """
    store().ingest_wordnet(path)
    note(f"{store().path} is ready.")


@ingest.command("taxonomy", cls=Command)
def ingest_taxonomy(
    file: Annotated[
        Path,
        typer.Argument(
            help="SKOS or OWL (Turtle, RDF/XML, JSON-LD), OBO, or a table of terms and parents, "
            "of paths, or with a column for each level."
        ),
    ],
    column: ColumnOption = None,
    id_range: Annotated[
        str | None,
        typer.Option(metavar="FIRST..LAST", help="The ids that your new concepts may get."),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help="The working language. By default the store's, or else English if the file "
            "mostly has it, or else the file's commonest.",
        ),
    ] = None,
) -> None:
    """Make your own thesaurus, ontology or category tree the store's hierarchy.

    A later release takes the place of the one in the store, and your changes are replayed on it.

    Example: lexstore --db habitats.duckdb ingest taxonomy habitats.ttl
    """
    columns = named_columns(column)
    count = store().ingest_taxonomy(file, columns=columns, id_range=id_range, lang=lang)
    note(f"{store().path} is ready, with {count:,} concept{'' if count == 1 else 's'}.")


@ingest.command("dictionary", cls=Command)
def ingest_dictionary(
    file: Annotated[
        Path,
        typer.Argument(
            help="A table, or TBX, dictd, Wiktionary, SKOS, OWL or OBO; - for standard input."
        ),
    ],
    name: NameOption,
    column: ColumnOption = None,
    lang: GlossaryLanguageOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Load a glossary, to query in SQL or to place by name.

    Example: lexstore ingest dictionary glossary.xlsx --name drinks
    """
    columns = named_columns(column)
    count = store().ingest_dictionary(file, name, columns=columns, lang=lang, replace=replace)
    note(f"The dictionary {name} has {count:,} sense{'' if count == 1 else 's'}.")


@ingest.command("translations", cls=Command)
def ingest_translations(
    path: Annotated[
        Path,
        typer.Argument(
            help="A tab or WN-LMF file, a folder or archive of them, or an NLTK corpus."
        ),
    ],
) -> None:
    """Attach other languages' words, definitions and examples to the synsets.

    Example: lexstore ingest translations omw-2.0
    """
    store().ingest_translations(path)


@ingest.command("embeddings", cls=Command)
def ingest_embeddings(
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
    space = store().ingest_embeddings(file, name, limit=limit, format=format, replace=replace)
    note(f"The space {name} holds {space.words:,} words of {space.dimensions:,} dimensions.")


@ingest.command("information-content", cls=Command)
def ingest_information_content(
    file: Annotated[
        Path, typer.Argument(help="An ic-*.dat file, or the name of one in NLTK's wordnet_ic.")
    ],
) -> None:
    """Base the resnik, jcn and lin similarities on a corpus, not on the wordnet's tag counts.

    Example: lexstore ingest information-content ic-brown.dat
    """
    store().ingest_information_content(file)
    note(f"Information content now comes from {file.name}.")
