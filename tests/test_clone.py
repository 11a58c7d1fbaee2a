"""After `pip install .`, Python that is started in the clone imports the clone's package."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lexstore.package_files import wordnet_archive

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_the_clones_package_builds_a_store_with_the_installed_wordnet(tmp_path):
    clone, installed = tmp_path / "clone", tmp_path / "site-packages"
    # A clone lacks WordNet, which the build adds. The models are only left out as they are large.
    unbuilt = shutil.ignore_patterns("wordnet-3.0.zip", "*.onnx", "*.npz", "*.arrows")
    for folder in ("lexstore", "sql", "migrations"):
        shutil.copytree(ROOT / folder, clone / folder, ignore=unbuilt)
    (installed / "lexstore" / "data").mkdir(parents=True)
    shutil.copy(wordnet_archive(), installed / "lexstore" / "data")
    program = """
import lexstore
from lexstore.db import catalog, migrate
print(lexstore.__file__, migrate.FOLDER, catalog.source_folder("sql"), sep="\\n")
print(lexstore.Store().similarity("dog.n.01", "cat.n.01", "path").score)
"""
    env = {"PYTHONPATH": installed, "LEXSTORE_DB": tmp_path / "new.duckdb"}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=clone, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    *places, score = done.stdout.splitlines()
    assert all(Path(place).is_relative_to(clone) for place in places)
    assert score == "0.2"
