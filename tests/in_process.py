"""Running the command without starting Python again, which takes longer than most commands."""

import io
import sys
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

import pytest

from lexstore.cli.main import run


def run_in_process(arguments, input=""):
    # Real files have the descriptors and the buffers that the readers and writers ask for.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(input.encode())
        stdin.seek(0)
        files = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        streams = {name: io.TextIOWrapper(file, "utf-8") for name, file in files.items()}
        with patch.multiple(sys, **streams), pytest.raises(SystemExit) as ended:
            run(arguments)
        for stream in streams.values():
            stream.seek(0)
        printed = streams["stdout"].read(), streams["stderr"].read()
    return CompletedProcess(arguments, ended.value.code or 0, *printed)
