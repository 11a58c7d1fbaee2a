"""Finding what a user has already downloaded with NLTK."""

from pathlib import Path


def find_corpus(name: str) -> Path | None:
    """The folder or zip of the corpus, in the first of NLTK's data folders that has it."""
    # NLTK's own `find` refuses hard-linked files, which is how conda installs them.
    from nltk.data import path as data_folders

    places = (
        Path(folder, "corpora", name + suffix) for folder in data_folders for suffix in ("", ".zip")
    )
    return next((place for place in places if place.exists()), None)
