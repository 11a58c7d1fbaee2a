"""`contrast`."""

from typing import Annotated

import typer

from lexstore.api.contrast import Trait
from lexstore.cli.groups import app, store_of
from lexstore.cli.options import FormatOption, OutputOption, TopOption, emit
from lexstore.progress import note
from lexstore.tabular.rows import Rows


@app.command()
def contrast(
    ctx: typer.Context,
    concept1: Annotated[str, typer.Argument(help="A word, phrase or synset.")],
    concept2: Annotated[str, typer.Argument(help="The one to compare it with.")],
    top: TopOption = 6,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """List what each of two concepts has that the other lacks, and what they share.

    Example: lexstore contrast cheetah lion
    """
    found = store_of(ctx).contrast(concept1, concept2, top=top)
    for sense in (found.first, found.second):
        note(f"{sense.concept} ({sense.name}): {sense.definition}")
    if found.first.synset_id == found.second.synset_id:
        note("The wordnet holds these as one concept. Any differences come from a language model.")
    traits = [*found.only_first, *found.only_second, *found.shared]
    brief = ["concept", "attribute", "score", "evidence"]
    emit(ctx, Rows.of(Trait, traits), format, output, brief=brief)
