"""python -m benchmarks.peers MODULE:TASK ROWS.csv [SETTING...]

Prints the answers and, to standard error, the seconds that a row took once everything was loaded.
"""

import csv
import sys
import time
from pkgutil import resolve_name

name, path, *settings = sys.argv[1:]
task = resolve_name(f"benchmarks.peers.{name}")(*settings)
with open(path, newline="", encoding="utf-8") as file:  # noqa: PTH123
    _, first, *others = csv.reader(file)

answers = list(task([first]))
start = time.perf_counter()
answers += task(others) if others else []
print((time.perf_counter() - start) / max(len(others), 1), file=sys.stderr)
csv.writer(sys.stdout).writerows(zip(answers, strict=True))
