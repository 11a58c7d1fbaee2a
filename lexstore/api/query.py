"""Asking about the store itself."""

from lexstore.api.base import StoreBase


class QueryMethods(StoreBase):
    pass
