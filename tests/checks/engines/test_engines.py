from dataclasses import replace
from fractions import Fraction
from math import ceil

import pytest
from hypothesis import strategies as st

from coreset_checks import Result, check, strategies
from coreset_checks.engines import ENGINES
from coreset_checks.engines.supervision import confirmed, results_of
from coreset_checks.engines.task import Task
from coreset_checks.instances import templates
from coreset_checks.instances.refutation import refutation
from coreset_checks.running.precedence import verdict_of
from coreset_theory import (
    Center,
    Instance,
    Points,
    Real,
    Verdict,
    claim,
    definition,
    dist,
    exists,
    forall,
    holds,
    implies,
    pair,
    stable,
    strong,
    weak,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.example import Example


@definition
def additive(i: Instance, eps: Real):
    return forall(lambda x: abs(i.cost_q(x) - i.cost_p(x)) <= eps * i.opt_p)


@claim
def constant(i: Instance, eps: Real, K: Real):
    return implies((0 < eps) & (eps <= 0.2) & strong(i, eps), stable(i, eps, K * eps))


@claim
def additive_is_strong(i: Instance, eps: Real):
    return implies((eps > 0) & additive(i, eps), strong(i, eps))


@claim
def needs_a_tiny_mass(P: Points):
    return implies(P.opt > 0, forall(lambda p: P.cost(p) < 999 * P.opt, among=P))


@claim
def needs_four_points(i: Instance, x: Center, y: Center, z: Center, w: Center):
    return (x == y) | (x == z) | (x == w) | (y == z) | (y == w) | (z == w)


@claim
def triangle(x: Center, y: Center, z: Center):
    return dist(x, z) <= dist(x, y) + dist(y, z)


@claim
def contradictory(i: Instance, eps: Real):
    return implies((eps > 1) & (eps < 0), strong(i, eps))


@claim
def only_with_opt_zero(i: Instance):
    return implies(strong(i, -1), weak(i, 0, 0))


@claim
def divides_by_zero(i: Instance, eps: Real):
    return implies((eps >= 0) & strong(i, eps), stable(i, eps, 1 / eps))


@claim
def divides_safely(a: Real, b: Real):
    return implies((a / b > 1) & (b > 0), a > b)


@claim
def an_identity(a: Real, b: Real):
    return (a + b) ** 2 - (a - b) ** 2 == 4 * a * b


@claim
def no_identity(a: Real, b: Real):
    return (a + b) ** 2 == a**2 + b**2


@claim
def only_irrational(a: Real):
    return a**2 != 2


@claim(k=2, power=2)
def two_means(i: Instance, eps: Real):
    return implies((0 < eps) & (eps <= 0.2) & strong(i, eps), stable(i, eps, 4 * eps))


@claim(k=2)
def two_centers_cost_what_one_does(P: Points, x: Center):
    return implies(P.opt > 0, P.cost(x) <= 2 * P.mean_distance(P))


@claim
def composes(P: Points, Q: Points, R: Points, eps: Real):
    both = strong(pair(P, Q), eps) & strong(pair(Q, R), eps)
    return implies((eps > 0) & (eps < 1) & both, strong(pair(P, R), 2 * eps))


@claim(space="l1", sample_size=lambda p, eps: ceil(1 / eps), probability=Fraction(4, 5))
def tiny_samples(i: Instance, eps: Real):
    return implies((0 < eps) & (eps <= 0.2), stable(i, eps / 6, 4 * eps))


@claim(over=st.integers(0, 1000))
def small(n):
    return n < 37


@claim(over=strategies.instances("any", 3))
def drawn(i):
    return holds(implies(stable(i, 0, 0), weak(i, 0, 0)))


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (constant.fix(K=4), "proved"),
        (constant.fix(K=3.9999), "refuted"),
        (additive_is_strong, "proved"),
        (triangle, "proved"),
        (contradictory, "vacuous"),
        (only_with_opt_zero, "vacuous"),
        (divides_by_zero, "error"),
        (divides_safely, "proved"),
        (an_identity, "proved"),
        (no_identity, "refuted"),
        (only_irrational, "unknown"),
        (two_means, "proved"),
        (two_centers_cost_what_one_does, "refuted"),
        (composes, "refuted"),
        (tiny_samples, "refuted"),
        (drawn, "sampled"),
        (replace(small, over=range(37)), "holds-in-scope"),
        (replace(small, over=[]), "vacuous"),
    ],
    ids=lambda value: getattr(value, "id", value),
)
def test_verdict(statement, verdict):
    assert check(statement, timeout=60).verdict == verdict


def test_a_counterexample_exactly_at_a_boundary():
    @claim
    def closed_range(i: Instance, eps: Real):
        lower = forall(lambda x: 7 * i.cost_q(x) > 4 * i.cost_p(x))
        return implies((eps <= Fraction(3, 7)) & strong(i, eps) & (i.opt_p > 0), lower)

    assert check(closed_range).counterexample.example.parameters == {"eps": Fraction(3, 7)}


def test_a_counterexample_with_a_tiny_mass():
    counts = check(needs_a_tiny_mass).counterexample.example.counts["P"]
    assert sorted(counts) == [1, 999]


def test_a_counterexample_has_the_fewest_points_and_small_numbers():
    example = check(needs_four_points).counterexample.example
    assert len(example.rows) == 4
    assert max(map(max, example.rows)) == 1


def test_a_shrinking_that_is_cut_short_keeps_its_gains():
    conjecture = conjecture_of(needs_a_tiny_mass)
    counts = {name: [10**6, 1, 0] for name in conjecture.sets}
    start = Example(conjecture.space, templates.line(0, 7, 50), counts)
    first, second, *later = refutation(conjecture, start)
    assert [len(r.counterexample.example.rows) for r in (first, second)] == [3, 2]
    assert [r.provisional for r in (first, second, later[-1])] == [True, True, False]


@pytest.mark.parametrize("space", ["any", "l1"])
def test_a_failed_existence_shows_both_sides_at_each_center(space):
    @claim(space=space)
    def a_cheap_member(P: Points):
        return exists(lambda x: 2 * P.cost(x) <= P.opt, among=P)

    facts = [fact.text for fact in check(a_cheap_member).counterexample.facts]
    assert sum(text.startswith("at x = ") for text in facts) == 2
    assert facts.count("2·cost(x, P) = 1  >  1/2 = opt(P)") == 2


def test_hypothesis_shrinks_a_failing_case():
    assert check(small).counterexample.as_json()["case"] == {"n": "37"}


def test_the_same_seed_gives_the_same_counterexample():
    first, second = (check(constant.fix(K=3.9), seed=5).counterexample.as_json() for _ in range(2))
    assert first == second


def test_a_proof_lists_its_rules_and_an_instance():
    result = check(additive_is_strong)
    assert set(result.axioms) == {"an optimal center exists", "instances and averages of a ∀"}
    assert result.checked_by == "certificate"
    assert "the hypotheses can be met; for example" in result.notes[0]


def test_it_says_when_only_the_data_itself_meets_the_hypotheses():
    @claim
    def exact(i: Instance):
        return implies(strong(i, 0), stable(i, 0, 0))

    assert "only Q = P meets" in check(exact).notes[0]


@pytest.mark.parametrize(
    "engine", [e for e in ENGINES if e.refutes and "geometry" in e.forms], ids=lambda e: e.name
)
def test_each_searching_engine_catches_a_false_claim_alone(engine):
    @claim(space="l1")
    def median_stays_best(i: Instance):
        return forall(lambda x: i.cost_q(i.median) <= i.cost_q(x))

    *_, result = results_of(engine, Task(median_stays_best))
    assert result.verdict == "refuted"


def test_cvc5_confirms_a_proof_and_rejects_a_broken_one():
    proof = check(constant.fix(K=4))
    assert "cvc5 confirms the proof" in confirmed(proof, 30).notes
    assert (
        confirmed(replace(proof, smtlib=proof.smtlib.replace("4.0", "3.0")), 30).verdict == "error"
    )


def test_a_proof_and_a_counterexample_together_are_an_error():
    assert verdict_of([Result(Verdict.PROVED), Result(Verdict.REFUTED)], [], 1).verdict == "error"


def test_a_thorough_proof_names_the_searches_that_it_passed():
    notes = check(triangle, thorough=True, timeout=3).notes
    assert any(note.startswith(("also holds-in-scope: ", "also sampled: ")) for note in notes)
