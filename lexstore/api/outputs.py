"""Exporting, publishing and reporting."""

from lexstore.api.base import StoreBase


class OutputsMethods(StoreBase):
    pass
