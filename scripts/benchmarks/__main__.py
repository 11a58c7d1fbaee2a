"""Run the benchmarks of some topics, or of all, and print them as Markdown."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from benchmarks.harness import Bench, print_heading

modules = [found.name for found in iter_modules([str(Path(__file__).parent)])]

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("data", type=Path, help="the folder of evaluation data")
parser.add_argument("topics", nargs="*", help="modules of scripts/benchmarks; by default, all")
parser.add_argument("--work", type=Path, help="a folder that keeps the stores for the next run")
options = parser.parse_args()
if unknown := set(options.topics) - set(modules):
    parser.error(f"there is no topic {min(unknown)}")

with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(options.data.resolve(), (options.work or Path(scratch)).resolve())
    for name in options.topics or [name for name in modules if not name.startswith("_")]:
        if run := getattr(import_module(f"benchmarks.{name}"), "run", None):
            print(f"\n### {name}\n")
            print_heading()
            run(bench)
