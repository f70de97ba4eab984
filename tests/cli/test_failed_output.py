"""Status 1 means "refuted", so an output that cannot be written must not end in it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = [sys.executable, "-c", "from coreset_cli import main; main()"]
SIZE = ["size", "--eps", "1/30", "--eta", "0.8"]
FULL = Path("/dev/full")
needs_full = pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full")


def assert_one_line_and_status_2(arguments, **streams):
    done = subprocess.run([*PROGRAM, *arguments], stderr=subprocess.PIPE, text=True, **streams)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1


@needs_full
@pytest.mark.parametrize("arguments", [["verify", "prop-2.1a"], SIZE, ["--version"]])
def test_a_full_disk(arguments):
    with FULL.open("w") as full:
        assert_one_line_and_status_2(arguments, stdout=full)


@needs_full
def test_a_full_disk_for_the_errors_too():
    with FULL.open("w") as full:
        assert subprocess.run([*PROGRAM, *SIZE], stdout=full, stderr=full).returncode == 2


def test_a_pipe_that_nobody_reads():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert_one_line_and_status_2(SIZE, stdout=pipe)


def test_a_closed_standard_output():
    assert_one_line_and_status_2(SIZE, preexec_fn=lambda: os.close(1))
