import subprocess
import sys

CLAIMS = """
import pytest
from coreset_theory import *

@claim
def test_true(P: Points):
    return P.opt >= 0

@claim
def test_false(P: Points):
    return P.opt <= 0

@claim(expect="refuted")
def test_expected(P: Points):
    return P.opt <= 0

@pytest.mark.skip(reason="above")
@claim
def test_marked_above(P: Points):
    return P.opt <= 0

@claim
@pytest.mark.xfail(strict=True)
def test_marked_below(P: Points):
    return P.opt <= 0

@claim
def not_a_test(P: Points):
    return P.opt <= 0
"""
PLAIN = """
import sys

def test_nothing_heavy_is_loaded():
    assert "coreset_checks.pytest_plugin" in sys.modules
    assert not {"coreset_theory", "numpy", "z3"} & set(sys.modules)
"""


def pytest_on(text, folder):
    (folder / "test_mine.py").write_text(text)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_claims_are_collected_and_a_failure_shows_its_counterexample(tmp_path):
    output = pytest_on(CLAIMS, tmp_path)
    assert "1 failed, 2 passed, 1 skipped, 1 xfailed in" in output
    assert "test_false   refuted" in output and "P = {p0, p1}" in output


def test_the_plugin_is_light_until_it_meets_a_claim(tmp_path):
    assert "1 passed" in pytest_on(PLAIN, tmp_path)
