"""`Store`: every topic's methods on one object."""

from lexstore.api.attributes import AttributesMethods
from lexstore.api.contents import ContentsMethods
from lexstore.api.contrast import ContrastMethods
from lexstore.api.hierarchy import HierarchyMethods
from lexstore.api.ingest import IngestMethods
from lexstore.api.lexicon import LexiconMethods
from lexstore.api.outputs import OutputsMethods
from lexstore.api.overlap import OverlapMethods
from lexstore.api.placement import PlacementMethods
from lexstore.api.review import ReviewMethods
from lexstore.api.vectors import VectorsMethods


class Store(
    IngestMethods,
    LexiconMethods,
    HierarchyMethods,
    OverlapMethods,
    VectorsMethods,
    PlacementMethods,
    ReviewMethods,
    AttributesMethods,
    ContrastMethods,
    OutputsMethods,
    ContentsMethods,
):
    """A lexstore file. Each command-line command has a method of the same name here.

    `Store()` opens LEXSTORE_DB, or else a file in the user's data folder, and builds it with
    WordNet 3.0 on first use. `Store(path)` opens that file. Threads may share a store, and it may
    be pickled or used in a forked process.
    """
