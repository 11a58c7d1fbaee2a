"""Small functions that the tests of several topics use."""


def rows(store, query, *parameters):
    return store._db.read().execute(query, parameters).fetchall()


def saved(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def id_of(synset):
    """The id of one of NLTK's synsets."""
    return f"{synset.offset():08}-{synset.pos()}"
