"""`discriminate` and `contrast`, and training and evaluating attribute systems."""

from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexstore.api.attributes import AttributeEvaluation, AttributeSettings, Decision
from lexstore.api.contrast import Trait
from lexstore.attributes.registry import DEFAULT_SYSTEM, SYSTEMS
from lexstore.cli.groups import app, evaluate, store, train
from lexstore.cli.options import ColumnOption, FileOption, SchedulerOption, TopOption, named_columns
from lexstore.cli.rows_command import AnswersCommand, RowsCommand, emit, output
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.rows import Columns, columns_of

if TYPE_CHECKING:
    import pyarrow as pa

SYSTEM_HELP = f"{', '.join(SYSTEMS)}. By default, {DEFAULT_SYSTEM}."
TRIPLE = ["concept1", "concept2", "attribute"]
CATEGORIES_SHOWN = 10
PAPERS_HEADINGS = {
    "run_id": "run",
    "system": "system",
    "precision_positive": "P-pos",
    "precision_negative": "P-neg",
    "recall_positive": "R-pos",
    "recall_negative": "R-neg",
    "mean_f1": "F1-mean",
    "triples": "triples",
    "correct": "correct",
    "decided": "decided",
    "with_unknown_words": "unknown",
}

LabelledArgument = Annotated[
    Path, typer.Argument(help="A table of concept1, concept2, attribute and label.")
]
SystemsOption = Annotated[
    list[str] | None,
    typer.Option("--system", metavar="NAME", help=f"{SYSTEM_HELP} May be repeated."),
]
PapersSpaceOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The space for the paper's systems. By default, minilm."),
]
ExtrasOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KINDS",
        help="What the def systems read besides definitions: synonyms, hypernyms, meronyms.",
    ),
]
UpperOption = Annotated[
    float | None,
    typer.Option(metavar="X", help="Above this cosine, a definition's word is the attribute."),
]
LowerOption = Annotated[
    float | None,
    typer.Option(metavar="X", help="Below this cosine, a definition's word is unrelated to it."),
]


@app.command(cls=AnswersCommand)
def discriminate(
    concept1: Annotated[str | None, typer.Argument(help="A word, phrase or synset.")] = None,
    concept2: Annotated[str | None, typer.Argument(help="The one to compare it with.")] = None,
    attribute: Annotated[str | None, typer.Argument(help="What may tell them apart.")] = None,
    file: FileOption = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help=SYSTEM_HELP)] = None,
    embeddings: PapersSpaceOption = None,
    extras: ExtrasOption = None,
    upper: UpperOption = None,
    lower: LowerOption = None,
    scheduler: SchedulerOption = None,
    column: ColumnOption = None,
) -> None:
    """Judge whether the first concept has an attribute that the second lacks.

    Example: lexstore discriminate lion cheetah mane
    """
    settings = AttributeSettings(embeddings=embeddings, extras=extras, upper=upper, lower=lower)
    if file is not None and concept1 is None:
        rows = store().discriminate_batch(
            file, system=system, columns=named_columns(column), scheduler=scheduler, **settings
        )
    elif file is None and concept1 is not None and concept2 is not None and attribute is not None:
        decision = store().discriminate(concept1, concept2, attribute, system=system, **settings)
        rows = columns_of(Decision, [decision])
    else:
        raise LexstoreError(
            "Give either two concepts and an attribute, as in lexstore discriminate lion cheetah "
            "mane, or --file FILE."
        )
    if output().format == "semeval":
        emit({name: rows[name] for name in (*TRIPLE, "discriminative")}, semeval_delimiter=",")
    else:
        emit(rows, brief=[*TRIPLE, "discriminative", "probability", "evidence"])


@app.command(cls=RowsCommand)
def contrast(
    concept1: Annotated[str, typer.Argument(help="A word, phrase or synset.")],
    concept2: Annotated[str, typer.Argument(help="The one to compare it with.")],
    top: TopOption = 6,
) -> None:
    """List what each of two concepts has that the other lacks, and what they share.

    Example: lexstore contrast cheetah lion
    """
    found = store().contrast(concept1, concept2, top=top)
    for sense in (found.first, found.second):
        note(f"{sense.concept} ({sense.name}): {sense.definition}")
    if found.first.synset_id == found.second.synset_id:
        note("The wordnet holds these as one concept. Any differences come from a language model.")
    traits = [*found.only_first, *found.only_second, *found.shared]
    brief = ["concept", "attribute", "score", "evidence"]
    emit(columns_of(Trait, traits), brief=brief)


@evaluate.command("attributes", cls=RowsCommand)
def evaluate_attributes(
    file: LabelledArgument,
    system: SystemsOption = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score this answer file.")
    ] = None,
    categories: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Attributes and their categories. By default, their lexicographer classes.",
        ),
    ] = None,
    by: Annotated[
        Literal["system", "category", "level"] | None,
        typer.Option(
            metavar="TABLE",
            help="Only the table by system, category or level, in full. Files get the first.",
        ),
    ] = None,
    embeddings: PapersSpaceOption = None,
    extras: ExtrasOption = None,
    upper: UpperOption = None,
    lower: LowerOption = None,
    scheduler: SchedulerOption = None,
    column: ColumnOption = None,
) -> None:
    """Score attribute systems or an answer file: overall, by category and by level.

    Example: lexstore evaluate attributes validation.txt --system def --system def-emb-sim
    """
    figures = store().evaluate_attributes(
        file,
        systems=system,
        answers=answers,
        categories=categories,
        columns=named_columns(column),
        scheduler=scheduler,
        **AttributeSettings(embeddings=embeddings, extras=extras, upper=upper, lower=lower),
    )
    if by is None and output().path is None and output().format in (None, "table"):
        _show_overview(figures)
    else:
        tables = {"system": figures.scores, "category": figures.categories, "level": figures.levels}
        emit(tables[by or "system"])


@train.command("attributes", cls=RowsCommand)
def train_attributes(
    file: LabelledArgument,
    system: SystemsOption = None,
    embeddings: PapersSpaceOption = None,
    extras: ExtrasOption = None,
    column: ColumnOption = None,
) -> None:
    """Fit attribute systems to labelled triples, and keep the result in the store.

    With --embeddings and no --system, this fits sub and searches the thresholds for that space.

    Example: lexstore train attributes train.txt --embeddings news
    """
    trained = store().train_attributes(
        file, systems=system, embeddings=embeddings, extras=extras, columns=named_columns(column)
    )
    names = [name for figures in trained for name in figures]
    emit({name: [figures.get(name) for figures in trained] for name in names})


def _show_overview(figures: AttributeEvaluation) -> None:
    scores = figures.scores.select(list(PAPERS_HEADINGS)).rename_columns(PAPERS_HEADINGS)
    emit(scores)
    print("\nMean F1 in the commonest categories (--by category gives all)", flush=True)
    emit(_side_by_side(figures.categories, ["category", "triples"], _score))
    if len(figures.levels):
        print("\nAttributes found in definitions (--by level gives each distance)", flush=True)
        levels = figures.levels.group_by(["system", "level"], use_threads=False)
        found = levels.aggregate([("found", "sum")])
        emit(_side_by_side(found, ["level"], itemgetter("found_sum")))


def _score(row: dict[str, Any]) -> str:
    """A category's mean F1, or its count of right answers if all labels are equal (no F1)."""
    return f"{row['correct']} right" if row["mean_f1"] is None else f"{row['mean_f1']:.4f}"


def _side_by_side(table: "pa.Table", keys: list[str], figure: Callable[[Any], object]) -> Columns:
    """Pivot the table: one row for each value of `keys`, and a column of `figure` per system."""
    lines: dict[tuple[object, ...], dict[str, object]] = {}
    for row in table.to_pylist():
        lines.setdefault(tuple(row[key] for key in keys), row)[row["system"]] = figure(row)
    shown = list(lines.values())[:CATEGORIES_SHOWN]
    names = [*keys, *table["system"].unique().to_pylist()]
    return {name: [line.get(name) for line in shown] for name in names}
