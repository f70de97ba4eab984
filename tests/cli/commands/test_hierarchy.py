import json

import pytest

from coreset_checks import hierarchy
from coreset_checks.loading import load

BROKEN = """from coreset_theory import *
@definition
def raises(i: Instance, eps: Real):
    return i.nope
@definition
def bare(i: Instance):
    return i.opt_p > 0
"""


ADDITIVE = """
@definition
def additive(i: Instance, eps: Real):
    return forall(lambda x: abs(i.cost_q(x) - i.cost_p(x)) <= eps * i.opt_p)
"""


def holding(arrows):
    passing = (a for a in arrows if a["verdict"] != "refuted")
    return {(a["source"], a["target"]): (a["verdict"], a["constant"]) for a in passing}


def test_each_broken_definition_gets_its_line(coresets, tmp_path):
    (tmp_path / "mine.py").write_text(BROKEN)
    outcome = coresets("hierarchy", tmp_path / "mine.py", "--json")
    raises, bare = json.loads(outcome.stdout)["unplaced"]
    assert outcome.exit_code == 2
    assert "mine.py:4: AttributeError" in raises["scope"]
    assert "mine.py:5: bare must take an Instance" in bare["scope"]


def test_a_file_needs_a_definition(coresets, tmp_path):
    (tmp_path / "mine.py").write_text("x = 1")
    outcome = coresets("hierarchy", tmp_path / "mine.py")
    assert outcome.exit_code == 2 and "no definitions" in outcome.output


@pytest.mark.slow
def test_additive_is_placed_after_broken_ones(coresets, tmp_path):
    plot = tmp_path / "mine.png"
    (tmp_path / "mine.py").write_text(BROKEN + ADDITIVE)
    outcome = coresets("hierarchy", tmp_path / "mine.py", "--json", "--plot", plot, "--timeout", 10)
    arrows = json.loads(outcome.stdout)["arrows"]
    constants = {"strong": "1", "rcda": "2", "stable": "16/5", "weak": "16/5"}
    assert holding(arrows) == {("additive", n): ("proved", K) for n, K in constants.items()}
    assert len(arrows) == 10 and plot.stat().st_size


@pytest.mark.slow
def test_the_built_in_hierarchy(coresets):
    outcome = coresets("hierarchy --json --timeout 6")
    assert holding(json.loads(outcome.stdout)["arrows"]) == {
        ("strong", "rcda"): ("proved", "2"),
        ("strong", "stable"): ("proved", "4"),
        ("strong", "weak"): ("proved", "4"),
        ("stable", "weak"): ("proved", "1"),
        ("approximation", "rcda"): ("proved", "4"),
    }


def test_python_prints_what_the_command_does(coresets, tmp_path):
    (tmp_path / "mine.py").write_text(BROKEN)
    found = hierarchy(load(tmp_path / "mine.py").definitions)
    assert [each.name for each in found.unplaced] == ["raises", "bare"]
    assert coresets("hierarchy", tmp_path / "mine.py").stdout == repr(found) + "\n"
