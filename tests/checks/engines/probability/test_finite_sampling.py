from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreset_checks import check, strategies
from coreset_checks.engines.probability.populations import Population, populations
from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.engines.probability.shapes import on_a_line
from coreset_checks.engines.probability.tabulating import Tabulated
from coreset_checks.engines.task import Task
from coreset_checks.ledger import statements
from coreset_theory import Points, pair, stable, strong
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree
from coreset_theory.spaces import space_named

SLACKS = st.integers(-6, 12).map(lambda quarters: F(quarters, 4))


@given(st.data(), st.sampled_from(["any", "jaccard", "tree"]), SLACKS, SLACKS)
def test_the_table_agrees_with_the_exact_reference(data, name, eps, eta):
    p = data.draw(populations(space_named(name), True))
    sample = data.draw(strategies.multiplicities(p.space_size))
    example = Example(p.space, p.rows, {"P": p.counts, "Q": sample})
    fast, exact = Tabulated(p, sample, example.weights, {}), example.world()
    i = pair(Points(tree.Set("P")), Points(tree.Set("Q")))
    for formula in (stable(i, eps, eta), strong(i, eps), i.opt_q <= eta * i.opt_p):
        assert fast.truth(formula.node, {}) == exact.truth(formula.node, {})


def test_a_listed_population_knows_its_sizes_and_dispersion():
    p = on_a_line(space_named("jaccard"), (0, 1), (1, 1), "two points")
    assert (p.d, p.space_size) == (4, 16)
    half_apart = tuple(int(label in ("(0,)", "(0, 1)")) for label in p.labels)
    assert replace(p, counts=half_apart).dispersion == 2


@pytest.mark.parametrize("id", ["cor-4.5", "thm-a.1", "cor-a.2", "cor-5.2", "cor-5.3", "cor-d.1"])
def test_a_sample_of_two_is_refuted(id):
    [statement] = statements([id])
    assert check(replace(statement, sample_size=2), timeout=90).verdict == "refuted"


def _two_points(id, eps):
    [statement] = statements([id])
    p = Population(statement.space, np.array([[0, 0, 0], [3, 5, 1]]), (1, 1), "two points")
    return Scenario(Task(statement), p, {"eps": eps})


def test_a_limit_that_no_float_holds_is_still_decided():
    assert _two_points("cor-5.2", F(9899991, 10**8)).judge((800, 777)) is True


def test_an_l2_sample_too_large_to_judge_is_not_drawn():
    assert _two_points("dimension-free-in-l2", F(1, 10**3)).is_relevant
    assert not _two_points("dimension-free-in-l2", F(1, 10**6)).is_relevant
