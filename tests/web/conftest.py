"""A run to review on the miniature wordnet, and the review command as a process."""

import subprocess
import sys

import pytest

# duluth2 puts the first three under cheetah, the next two under coffee, and the last nowhere.
GLOSSARY = [
    {"term": "leopard", "pos": "n", "definition": "a wild feline with spotted fur"},
    {"term": "jaguar", "pos": "n", "definition": "a wild American feline with spotted fur"},
    {"term": "<b>ocelot</b>", "pos": "n", "definition": "<img src=x onerror=alert(1)> spotted fur"},
    {"term": "espresso", "pos": "n", "definition": "a strong drink brewed from roasted beans"},
    {"term": "drink", "pos": "n", "definition": "a cup of something brewed from roasted beans"},
    {"term": "zzz", "pos": "n", "definition": "qqq"},
]


@pytest.fixture
def placed(mini):
    mini.place_batch(GLOSSARY, system="duluth2")
    mini.sql(
        "update placements set operation = 'attach', relation = 'hypernym' where score > 0",
        write=True,
    )
    return mini


@pytest.fixture
def start_command():
    """Start `lexstore review`, and return its process and the address that it printed."""
    processes = []

    def start(store):
        command = [sys.executable, "-m", "lexstore", "--db", store.path, "review", "--no-browser"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return processes[-1], processes[-1].stdout.readline().strip()

    yield start
    for process in processes:
        process.kill()
        process.communicate()
