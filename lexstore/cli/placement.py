"""`place`, and its training and evaluation."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from lexstore.cli.groups import app, evaluate, store, train
from lexstore.cli.options import (
    ColumnOption,
    FileOption,
    GlossaryLanguageOption,
    PosOption,
    SchedulerOption,
    TopOption,
    named_columns,
)
from lexstore.cli.rows_command import AnswersCommand, RowsCommand, emit, output
from lexstore.errors import LexstoreError
from lexstore.placement.registry import DEFAULT_SYSTEM, SYSTEMS
from lexstore.review.columns import CHOICES, HINT_COLUMNS
from lexstore.tabular.rows import columns_of

SYSTEMS_HELP = (
    f"{', '.join(SYSTEMS)}, duluth1 to duluth4, or a saved profile. By default, {DEFAULT_SYSTEM}."
)
BRIEF = ["term", "rank", "operation", "synset", "score", "evidence", *HINT_COLUMNS]
BRIEF_WITH_VERDICTS = ["term", "rank", "verdict", "synset", "confidence", "evidence", *HINT_COLUMNS]

KeyOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The right places, unless the senses' file has them."),
]
DomainOption = Annotated[
    str | None,
    typer.Option(metavar="TEXT", help="The subject of senses that have no domain of their own."),
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="The seed of random draws.")]


@app.command(cls=AnswersCommand)
def place(
    term: Annotated[str | None, typer.Argument(help="The word or phrase.")] = None,
    definition: Annotated[str | None, typer.Argument(help="What it means.")] = None,
    pos: PosOption = None,
    file: FileOption = None,
    dictionary: Annotated[
        str | None, typer.Option(metavar="NAME", help="Place an ingested dictionary.")
    ] = None,
    domain: DomainOption = None,
    under: Annotated[
        str | None, typer.Option(metavar="SYNSET", help="Place only at or below this synset.")
    ] = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help=SYSTEMS_HELP)] = None,
    top: TopOption = 1,
    judge: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Send unsure rows to the language model at this OpenAI-compatible endpoint. "
            "A key is read from LEXSTORE_JUDGE_KEY.",
        ),
    ] = None,
    judge_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model that judges.")
    ] = None,
    seed: SeedOption = 0,
    scheduler: SchedulerOption = None,
    column: ColumnOption = None,
    lang: GlossaryLanguageOption = None,
) -> None:
    """Find where a new sense belongs in the wordnet. Batches are saved as runs.

    Example: lexstore place "flat white" "a coffee drink of espresso and steamed milk"
    """
    import pyarrow as pa

    if [term, file, dictionary].count(None) != 2:
        raise LexstoreError(
            "Give either a term and its definition, as in lexstore place doggo 'a dog', "
            "or --file FILE, or --dictionary NAME."
        )
    if term is not None and definition is None and "." in term and os.path.isfile(term):  # noqa: PTH113
        raise LexstoreError(f"{term} is a file. To place its senses, write --file {term}")
    if term is not None and lang:
        raise LexstoreError("--lang applies only to a file. Leave it out for a single term.")
    settings: dict[str, Any] = {"system": system, "top": top, "seed": seed}
    settings |= {"domain": domain, "under": under, "judge": judge, "judge_model": judge_model}
    if term is not None:
        found = store().place(term, definition, pos=pos, **settings)
        rows = pa.Table.from_pylist(
            [{"sense_id": "1", **asdict(each), "definition": definition} for each in found]
        )
    else:
        rows = store().place_batch(
            file,
            dictionary=dictionary,
            lang=lang,
            columns=named_columns(column),
            scheduler=scheduler,
            **settings,
        )
    if output().format == "semeval":
        emit(store().task_answers(rows))
    else:
        brief = BRIEF if rows["verdict"].null_count else BRIEF_WITH_VERDICTS
        emit(rows, brief=brief, choices=CHOICES)


@train.command("placements", cls=RowsCommand)
def train_placements(
    file: Annotated[
        Path | None,
        typer.Argument(help="A marked review sheet, or placed senses. By default, those accepted."),
    ] = None,
    key: KeyOption = None,
    column: ColumnOption = None,
) -> None:
    """Adapt the ranker to your own labelled placements. `remove model ranker` undoes it.

    Example: lexstore train placements senses.tsv --key key.tsv
    """
    training = store().train_placements(file, key, columns=named_columns(column))
    emit(columns_of(type(training), [training]))


@evaluate.command("placements", cls=RowsCommand)
def evaluate_placements(
    file: Annotated[
        Path | None,
        typer.Argument(help="The senses to place. By default, some of the store's own leaves."),
    ] = None,
    key: KeyOption = None,
    system: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"{SYSTEMS_HELP} May be repeated.")
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score this answer file.")
    ] = None,
    domain: DomainOption = None,
    seed: SeedOption = 0,
    scheduler: SchedulerOption = None,
    column: ColumnOption = None,
) -> None:
    """Score placements as SemEval-2016 Task 14 does.

    Example: lexstore evaluate placements senses.tsv --key key.tsv --system duluth4 --system random
    """
    scores = store().evaluate_placements(
        file,
        key,
        systems=system,
        answers=answers,
        columns=named_columns(column),
        domain=domain,
        seed=seed,
        scheduler=scheduler,
    )
    emit(columns_of(type(scores[0]), scores))


@evaluate.command("sweep", cls=RowsCommand)
def evaluate_sweep(
    file: Annotated[Path, typer.Argument(help="The senses to place.")],
    key: KeyOption = None,
    profile: Annotated[str, typer.Option(metavar="NAME", help="The profile to vary.")] = "duluth1",
    size: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A gloss size to try. May be repeated.")
    ] = None,
    column: ColumnOption = None,
) -> None:
    """Score an overlap profile at each gloss size, as in the Duluth paper's Table 2.

    Example: lexstore evaluate sweep senses.tsv --key key.tsv
    """
    points = store().evaluate_sweep(
        file, key, profile=profile, sizes=size or (), columns=named_columns(column)
    )
    emit(columns_of(type(points[0]), points))
