"""Small functions that the tests of several topics use."""

import typer

from lexstore.cli.main import app


def rows(store, query, *parameters):
    return store._db.read().execute(query, parameters).fetchall()


def saved(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def id_of(synset):
    """The id of one of NLTK's synsets."""
    return f"{synset.offset():08}-{synset.pos()}"


def commands(group=None, path=()):
    """Every command of the program, as its words and its object."""
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


def texts(page, selector):
    return page.locator(selector).all_text_contents()
