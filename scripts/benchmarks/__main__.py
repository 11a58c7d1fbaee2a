"""Run the benchmarks of some topics, or of all, and print them as Markdown."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.table import HEADING

TOPICS = [
    "ingest", "lexicon", "similarity", "overlap", "ranker", "attributes", "vectors", "review",
    "web", "outputs", "tables", "taxonomy", "changes", "languages", "words", "scale",
]  # fmt: skip

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("data", type=Path, help="the folder of evaluation data")
parser.add_argument("topics", nargs="*", help=f"{', '.join(TOPICS)}; by default, all")
parser.add_argument("--work", type=Path, help="a folder that keeps the stores for the next run")
options = parser.parse_args()
if unknown := set(options.topics) - set(TOPICS):
    parser.error(f"there is no topic {min(unknown)}")

with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(options.data.resolve(), (options.work or Path(scratch)).resolve())
    for name in options.topics or TOPICS:
        topic = import_module(f"benchmarks.{name}")
        print(f"\n### {name}\n\n{getattr(topic, 'HEADING', HEADING)}")
        topic.run(bench)
