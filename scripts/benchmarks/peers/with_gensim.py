"""Cosines and neighbours in gensim, from a binary word2vec file."""

from gensim.models import KeyedVectors

from benchmarks.peers import Task, row_by_row


def cosine(path: str) -> Task:
    return row_by_row(KeyedVectors.load_word2vec_format(path, binary=True).similarity)


def neighbours(path: str) -> Task:
    return row_by_row(KeyedVectors.load_word2vec_format(path, binary=True).most_similar)
