import functools
import shutil
import subprocess

import pytest

from coreset_checks.engines.proof.engine import run
from coreset_checks.engines.task import Task
from coreset_checks.ledger import statements


@pytest.fixture(scope="session")
def proof_of():
    """The theorem for a claim, or for the id of a row of the ledger."""

    @functools.cache
    def of_a_row(id):
        return proof(*statements([id]))

    def proof(claim):
        if isinstance(claim, str):
            return of_a_row(claim)
        [result] = run(Task(claim, lemmas=tuple(proof(each.claim) for each in claim.using)))
        return result.proof

    return proof


@pytest.fixture
def lean(tmp_path):
    """Runs Lean on a text."""
    program = shutil.which("lean") or pytest.skip("needs lean on PATH")

    def checked(text):
        (path := tmp_path / "Claims.lean").write_text(text, encoding="utf-8")
        return subprocess.run([program, path], capture_output=True, encoding="utf-8", timeout=280)

    return checked
