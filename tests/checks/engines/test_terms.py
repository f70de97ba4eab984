"""The searching engines on counts, dimensions, functions and expectations."""

import itertools
from fractions import Fraction

import pytest

from coreset_checks.engines import exhaustive, random_instances
from coreset_checks.engines.search import engine as search
from coreset_checks.engines.task import Task
from coreset_checks.engines.vacuity import satisfiability
from coreset_checks.instances import parameters, templates
from coreset_checks.instances.judging import Judgement, judge
from coreset_theory import (
    Center,
    Count,
    Instance,
    Points,
    Real,
    Verdict,
    ceil,
    claim,
    exists,
    exp,
    expectation,
    implies,
    log,
    sqrt,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.errors import Unreadable
from coreset_theory.evaluation.example import Example


def last(engine, stated):
    return list(engine.run(Task(stated)))[-1]


@pytest.mark.parametrize("engine", [search, exhaustive, random_instances])
def test_only_instances_of_the_dimension_count(engine):
    def medoid(P: Points):
        return exists(lambda x: P.cost(x) <= P.opt, P)

    on_a_line = last(engine, claim(space="l1", dimension=1)(medoid))
    assert on_a_line.verdict in (Verdict.IN_SCOPE, Verdict.SAMPLED)
    assert last(engine, claim(space="l1", dimension=2)(medoid)).verdict == Verdict.REFUTED


@claim(sample_size=lambda m: m)
def relative_error(i: Instance, x: Center, m: Count):
    return expectation((i.cost_q(x) - i.cost_p(x)) ** 2) <= 20 * i.cost_p(x) ** 2 / m


@pytest.mark.parametrize("engine", [exhaustive, random_instances])
def test_a_rare_point_refutes_an_expectation(engine):
    assert last(engine, relative_error).counterexample.example.parameters == {"m": 1}


def test_the_solver_says_that_it_cannot_read_an_expectation():
    with pytest.raises(Unreadable, match="expectation"):
        last(search, relative_error)


def test_counts_are_whole_and_small_ones_come_first():
    values = [setting["m"] for setting in parameters.settings(conjecture_of(relative_error))]
    assert values[:4] == [1, 2, 3, 4] and {10, 1000} <= set(values)
    assert all(value.denominator == 1 for value in values)


def test_a_ladder_survives_irrational_and_undefined_bounds():
    @claim
    def stated(x: Real):
        return implies((x > sqrt(2)) & (log(x) < 3), 1 / x < 1)

    values = [s["x"] for s in itertools.islice(parameters.settings(conjecture_of(stated)), 20)]
    assert values and all(isinstance(x, Fraction) and 1.414 < x < 20.086 for x in values)


def test_numbers_are_searched_under_exp_and_ceil():
    @claim
    def stated(eps: Real, m: Count):
        return implies((eps > 0) & (eps < 1) & (m >= ceil(1 / eps)), exp(-m * eps) <= 0.36)

    assert last(search, stated).verdict == Verdict.REFUTED


@pytest.mark.parametrize(("high", "met"), [(2, False), (3, True)])
def test_a_fraction_does_not_meet_the_hypotheses_on_a_count(high, met):
    @claim
    def stated(m: Count):
        return implies((m > 1) & (m < high), m < 0)

    assert satisfiability(conjecture_of(stated), 0).met == met


def test_a_hypothesis_about_an_expectation_can_be_met():
    @claim(sample_size=2)
    def stated(i: Instance):
        return implies(expectation(i.opt_q) > 5, i.opt_p > 5)

    assert satisfiability(conjecture_of(stated), 0).met


@pytest.mark.parametrize(("size", "judgement"), [(3, Judgement.IRRELEVANT), (4, Judgement.PASSES)])
def test_a_test_has_more_points_than_the_largest_k(size, judgement):
    @claim
    def stated(P: Points):
        return P.cost(P.optimum(k=3)) <= P.opt

    conjecture = conjecture_of(stated)
    example = Example(conjecture.space, templates.star(*[1] * size), {"P": [1] * size})
    assert judge(conjecture, example) == judgement
