"""Finding the files that the build puts into the package, and that a clone keeps elsewhere.

Python that is started in a clone imports the clone's lexstore/, even if lexstore is installed.
"""

import sys
from pathlib import Path

PACKAGE = Path(__file__).parent


def source_folder(name: str) -> Path:
    """sql/ or migrations/, which are inside an installed package and beside that of a clone."""
    installed = PACKAGE / name
    return installed if installed.is_dir() else PACKAGE.parent / name


def wordnet_archive() -> Path:
    """The packed WordNet 3.0. A clone has none, and any installed lexstore has the same one."""
    packages = [PACKAGE, *(Path(folder, "lexstore") for folder in sys.path)]
    archives = [package / "data" / "wordnet-3.0.zip" for package in packages]
    return next(filter(Path.is_file, archives), archives[0])
