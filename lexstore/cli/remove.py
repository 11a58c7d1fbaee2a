"""The subcommands of `remove`."""

from typing import Annotated

import typer

from lexstore.cli.groups import Command, remove, store
from lexstore.cli.options import EmbeddingsOption
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.progress import note


@remove.command("run", cls=Command)
def remove_run(run_id: Annotated[int, typer.Argument(help="The run's number.")]) -> None:
    """Delete a saved run and its answers.

    Example: lexstore remove run 3
    """
    store().remove_run(run_id)
    note(f"Removed run {run_id}.")


@remove.command("dictionary", cls=Command)
def remove_dictionary(name: Annotated[str, typer.Argument(help="The dictionary.")]) -> None:
    """Remove a dictionary. Runs made from it and senses accepted from it stay.

    Example: lexstore remove dictionary drinks
    """
    store().remove_dictionary(name)
    note(f"Removed the dictionary {name}.")


@remove.command("translations", cls=Command)
def remove_translations(
    name: Annotated[str, typer.Argument(help="A language code, or a lexicon's name.")],
) -> None:
    """Remove the translations for a language, or one lexicon.

    Example: lexstore remove translations it
    """
    store().remove_translations(name)


@remove.command("embeddings", cls=Command)
def remove_embeddings(name: Annotated[str, typer.Argument(help="The space.")]) -> None:
    """Remove an embedding space and the models trained on it.

    Example: lexstore remove embeddings news
    """
    store().remove_embeddings(name)
    note(f"Removed the space {name}.")


@remove.command("information-content", cls=Command)
def remove_information_content() -> None:
    """Go back to information content from the wordnet's own tag counts.

    Example: lexstore remove information-content
    """
    store().remove_information_content()
    note("Information content now comes from the wordnet's tag counts.")


@remove.command("profile", cls=Command)
def remove_profile(name: Annotated[str, typer.Argument(help="The profile.")]) -> None:
    """Forget a saved overlap profile.

    Example: lexstore remove profile mine
    """
    store().remove_profile(name)
    note(f"Removed the profile {name}.")


@remove.command("model", cls=Command)
def remove_model(
    name: Annotated[str, typer.Argument(help="The system that was trained.")],
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
) -> None:
    """Undo train for one system, which goes back to what lexstore ships.

    Example: lexstore remove model def-emb-sim --embeddings news
    """
    store().remove_model(name, embeddings=embeddings)
    note(f"Removed the trained model of {name} for the space {embeddings}.")
