"""Runs the manual's examples.

A Python block with a title is saved as that file, and one without is run. In a console block each
`$ coresets` line is run, and the lines after it must appear in its output; … stands for anything.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from coreset_cli import main

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^```(python|console)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
LONG = {"README.md", "fair-theory.md", "hierarchy.md", "tighten.md", "cluster.md"}
PAGES = [
    pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name in LONG))
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if BLOCK.search(page.read_text())
]


def shows(expected, output):
    pieces = (re.escape(" ".join(piece.split())) for piece in re.split("[…\n]", expected))
    return re.search(".*?".join(pieces), " ".join(output.split()))


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if page.name == "README.md":
        shutil.copy(
            Path(os.environ.get("CORESETS_DATA") or pytest.skip("needs CORESETS_DATA"))
            / "taxis.csv",
            tmp_path,
        )
    names = {"__name__": "example"}
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            Path(title).write_text(text)
        elif language == "python":
            exec(compile(text, str(page), "exec"), names)
        else:
            for step in text.split("$ coresets ")[1:]:
                command, _, expected = step.partition("\n")
                outcome = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
                assert outcome.exit_code in (0, 1), outcome.output
                assert shows(expected, outcome.output), outcome.output


def test_wrong_output_is_noticed():
    assert shows("a … c\nd", "a b\n c d")
    assert not shows("proved …", "refuted by z3")
