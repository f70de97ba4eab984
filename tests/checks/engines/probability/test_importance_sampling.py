from fractions import Fraction as F

import pytest

from coreset_checks.engines.probability import shapes
from coreset_checks.engines.probability.engine import run
from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.engines.task import Task
from coreset_theory import (
    Center,
    Count,
    Instance,
    Real,
    approximation,
    claim,
    dist,
    expectation,
    implies,
    sqrt,
    strong,
    wasserstein,
)
from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree


def result(function, size, probability, **options):
    statement = claim(sample_size=size, probability=probability, **options)(function)
    return list(run(Task(statement)))[-1]


def sensitivity(i, p):
    return dist(p, i.median) + 2 * i.opt_p


def estimates(i: Instance, x: Center):
    return implies(i.opt_p > 0, abs(i.cost_q(x) - i.cost_p(x)) <= i.cost_p(x) / 2)


def on_three_points(function, importance, space="any"):
    statement = claim(sample_size=2, probability=0.5, importance=importance, space=space)(function)
    line = shapes.on_a_line(statement.space, (0, 1, 5), (3, 1, 1), "a line")
    return Scenario(Task(statement), line, {})


@pytest.mark.parametrize("space", ["any", "l1"])
def test_weighted_draws_are_unbiased(space):
    scenario = on_three_points(estimates, sensitivity, space)
    assert scenario.sampler.odds == (36, 17, 37)
    mean = 0
    for sample, chance in scenario.sampler.samples():
        example = scenario.example(sample)
        mean += chance * example.mass * example.world().cost(tree.Set("Q"), (1,))
    assert mean == F(7, 5)


def test_a_point_of_no_importance_is_never_drawn():
    assert on_three_points(estimates, lambda i, p: dist(p, i.median)).sampler.odds == (0, 1, 5)


def test_the_audit_does_not_judge_a_weighted_sample():
    def is_strong(i: Instance):
        return implies(i.opt_p > 0, strong(i, 0.01))

    scenario = on_three_points(is_strong, sensitivity, "l1")
    assert not scenario.event.suits_audit and scenario.judge((1, 0, 1)) is False


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({"importance": sensitivity}, "sampled"),
        ({}, "refuted"),
        ({"importance": lambda i, p: dist(p, i.median)}, "refuted"),
    ],
)
def test_only_sensitivities_estimate_a_cost(options, verdict):
    assert result(estimates, 24, 0.5, **options).verdict == verdict


@pytest.mark.parametrize(("weighted_by_x", "verdict"), [(True, "sampled"), (False, "refuted")])
def test_the_importance_may_depend_on_a_center(weighted_by_x, verdict):
    def exact(i: Instance, x: Center):
        return implies(i.opt_p > 0, i.cost_q(x) == i.cost_p(x))

    importance = (lambda x, p: dist(p, x)) if weighted_by_x else sensitivity
    assert result(exact, 1, 0.9, importance=importance).verdict == verdict


@pytest.mark.parametrize(("bound", "verdict"), [(F(3, 2), "sampled"), (F(7, 5), "refuted")])
def test_the_mass_of_any_number_of_draws(bound, verdict):
    def light(i: Instance, m: Count):
        return implies((i.opt_p > 0) & (m <= 3), i.mass_q <= bound)

    assert result(light, lambda m: m, 0.9, importance=sensitivity).verdict == verdict


@pytest.mark.parametrize(("factor", "verdict"), [(2, "sampled"), (F(1, 2), "refuted")])
def test_a_parameter_may_occur_only_in_the_size(factor, verdict):
    def markov(i: Instance, x: Center, m: Count):
        return i.cost_q(x) <= factor * i.cost_p(x)

    assert result(markov, lambda m: m, 0.5).verdict == verdict


@pytest.mark.parametrize(("dimension", "verdict"), [(1, "sampled"), (200, "refuted")])
def test_only_the_stated_dimension_is_tried(dimension, verdict):
    def close(i: Instance):
        return approximation(i, 0.25)

    assert result(close, 16, 0.7, space="l1", dimension=dimension).verdict == verdict


@pytest.mark.parametrize(("space", "dimension"), [("l1", 3), ("jaccard", 2)])
def test_a_counterexample_has_the_stated_dimension(space, dimension):
    example = result(estimates, 2, 0.9, space=space, dimension=dimension).counterexample.example
    assert len(example.rows[0]) == (3 if space == "l1" else 4)


def test_a_space_too_large_to_list_is_not_passed():
    with pytest.raises(Unreadable, match="dimension 40"):
        result(estimates, 2, 0.9, space="jaccard", dimension=40)


def two_centers(i: Instance, c: Real):
    best = i.P.optimum(k=2, power=2)
    return i.Q.cost(best, power=2) <= c * i.P.cost(best, power=2)


def moved(i: Instance, c: Real):
    return wasserstein(i.P, i.Q) <= c * i.P.mean_distance(i.P)


def roots(i: Instance, x: Center, c: Real):
    return i.Q.average(lambda p: sqrt(dist(p, x))) <= c * sqrt(i.cost_p(x))


def above_the_mean(i: Instance, x: Center, c: Real):
    return i.cost_q(x) <= c * expectation(i.cost_q(x))


@pytest.mark.parametrize("function", [two_centers, moved, roots, above_the_mean])
@pytest.mark.parametrize(("factor", "verdict"), [(4, "sampled"), (F(11, 10), "refuted")])
def test_markov_for_each_kind_of_term(function, factor, verdict):
    statement = claim(sample_size=1, probability=0.75)(function).fix(c=factor)
    assert list(run(Task(statement)))[-1].verdict == verdict


def test_a_refutation_says_where_the_fixed_centers_are():
    found = result(estimates, 1, 0.9, importance=sensitivity).counterexample
    fixed = [fact.text for fact in found.facts if fact.text.endswith("fixed before the draw")]
    assert sorted(text[0] for text in fixed) == ["x", "μ"]
