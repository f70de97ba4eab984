import json

import pytest
from click.testing import CliRunner

from coreset_checks.hierarchy.implications import BUILT_IN, implication
from coreset_checks.hierarchy.placement import arrow
from coreset_checks.tightening.probing import Prober
from coreset_cli import main
from coreset_theory.evaluation.counterexample import still_refutes

NOTIONS = {notion.name: notion for notion in BUILT_IN}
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


def run(tmp_path, source, *options):
    (file := tmp_path / "mine.py").write_text(source)
    return CliRunner().invoke(main, ["hierarchy", str(file), *map(str, options)])


def holding(arrows):
    passing = (a for a in arrows if a["verdict"] != "refuted")
    return {(a["source"], a["target"]): (a["verdict"], a["constant"]) for a in passing}


def test_stable_is_weak_but_not_strong():
    down = arrow(NOTIONS["stable"], NOTIONS["weak"], Prober())
    assert down.summary == "proved at K = 1, refuted at K = 0.999"
    up = arrow(NOTIONS["stable"], NOTIONS["strong"], Prober())
    assert (up.constant, up.summary) == (None, "refuted even at K = 1000")
    claim = implication(NOTIONS["stable"], NOTIONS["strong"])
    assert still_refutes(claim, up.result.counterexample.as_json())


def test_each_broken_definition_gets_its_line(tmp_path):
    outcome = run(tmp_path, BROKEN, "--json")
    raises, bare = json.loads(outcome.stdout)["unplaced"]
    assert outcome.exit_code == 2
    assert "mine.py:4: AttributeError" in raises["scope"]
    assert "mine.py:5: bare must take an Instance" in bare["scope"]


def test_a_file_needs_a_definition(tmp_path):
    outcome = run(tmp_path, "x = 1")
    assert outcome.exit_code == 2 and "no definitions" in outcome.output


@pytest.mark.slow
def test_additive_is_placed_after_broken_ones(tmp_path):
    plot = tmp_path / "mine.png"
    outcome = run(tmp_path, BROKEN + ADDITIVE, "--json", "--plot", plot, "--timeout", 10)
    arrows = json.loads(outcome.stdout)["arrows"]
    constants = {"strong": "1", "rcda": "2", "stable": "16/5", "weak": "16/5"}
    assert holding(arrows) == {("additive", n): ("proved", K) for n, K in constants.items()}
    assert len(arrows) == 10 and plot.stat().st_size


@pytest.mark.slow
def test_the_built_in_hierarchy():
    outcome = CliRunner().invoke(main, ["hierarchy", "--json", "--timeout", "6"])
    assert holding(json.loads(outcome.stdout)["arrows"]) == {
        ("strong", "rcda"): ("proved", "2"),
        ("strong", "stable"): ("proved", "4"),
        ("strong", "weak"): ("proved", "4"),
        ("stable", "weak"): ("proved", "1"),
        ("approximation", "rcda"): ("holds-in-scope", "4"),
    }
