"""The store's tables, one module per topic. Views and macros are in sql/."""

from importlib import import_module
from pkgutil import iter_modules

from lexstore.db.schema.base import metadata

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["metadata"]
