"""Outside dictionaries."""

from lexstore.api.base import StoreBase


class DictionariesMethods(StoreBase):
    pass
