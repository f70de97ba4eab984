"""The search proves nothing false, with lemmas or without."""

from fractions import Fraction as F

import pytest

from coreset_checks import check
from coreset_checks.engines.proof.theorems import theorem_of
from coreset_cli.benchmarks.conjectures import literature
from coreset_theory import (
    Center,
    Instance,
    Points,
    Real,
    claim,
    dist,
    forall,
    implies,
    pair,
    strong,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.statements import ledger


def proved(statement):
    return theorem_of(statement.id, conjecture_of(statement), (0.1,)) is not None


def centroid(P: Points):
    return forall(lambda x: P.cost(x) == P.opt + dist(x, P.median) ** 2)


def mean_unique(P: Points, x: Center):
    return implies(P.cost(x) <= P.opt, x == P.median)


def weight_sum(i: Instance, e: Real, w: Real):
    scaled = forall(lambda x: abs(w * i.cost_q(x) - i.cost_p(x)) <= e * i.cost_p(x))
    return implies((0 < e) & (e <= F(1, 2)) & (i.opt_p > 0) & scaled, abs(w - 1) <= e)


def chosen_after_the_draw(i: Instance):
    return i.cost_p(i.Q.median) <= i.opt_p


def strictly_below(i: Instance):
    return i.cost_q(i.median) < 4 * i.opt_p


def one_point(i: Instance):
    return i.opt_q <= 0


def restricted_optimum(i: Instance, R: Points):
    return i.restrict(R).opt_p <= i.P.mean_distance(i.P)


def cost_is_lipschitz(P: Points, x: Center, y: Center):
    return P.cost(x) <= P.cost(y) + dist(x, y)


def spread_is_below_two_optima(P: Points):
    return P.mean_distance(P) <= 2 * P.opt


def not_homogeneous(i: Instance):
    return i.cost_q(i.median) <= 4 * i.opt_p**2


def not_convex(P: Points, x: Center):
    apart = forall(lambda p: (dist(p, x) <= 1) | (dist(p, x) >= 3), among=P)
    return implies(apart, (P.cost(x) <= 1) | (P.cost(x) >= 3))


MARKOV = {"sample_size": 5, "probability": F(3, 4)}
TRAPS = [
    (centroid, {"space": "l1", "power": 2}),
    (centroid, {"space": "linf", "power": 2}),
    (mean_unique, {"space": "l1", "power": 2}),
    (mean_unique, {"space": "l1"}),
    (weight_sum, {}),
    (chosen_after_the_draw, MARKOV),
    (strictly_below, MARKOV),
    (one_point, {"sample_size": 2, "probability": F(3, 4)}),
    (restricted_optimum, {}),
    (cost_is_lipschitz, {"power": 2}),
    (spread_is_below_two_optima, {"k": 2}),
    (not_homogeneous, MARKOV),
    (not_convex, {}),
]


@pytest.mark.parametrize(("function", "options"), TRAPS)
def test_a_trap_is_not_proved(function, options):
    assert not proved(claim(**options)(function))


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (centroid, {"space": "l2", "power": 2}),
        (mean_unique, {"space": "l2", "power": 2}),
        (weight_sum, {"space": "l1"}),
        (one_point, {"sample_size": 1, "probability": F(3, 4)}),
        (cost_is_lipschitz, {}),
        (spread_is_below_two_optima, {}),
    ],
)
def test_its_true_form_is_proved(function, options):
    assert proved(claim(**options)(function))


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement",
    [c for c in ledger() if c.expect == "refuted" and c.form not in ("cited", "predicate")],
    ids=lambda statement: statement.id,
)
def test_a_refuted_row_is_not_proved(statement):
    assert not proved(statement)


@pytest.mark.slow
def test_no_false_statement_of_the_literature_is_proved():
    variants = literature.labelled()
    false = [v.claim for v in variants if not v.truth and v.claim.form != "predicate"]
    assert len(false) >= 50
    assert [c.id for c in false if proved(c)] == []


@claim
def doubling(P: Points, Q: Points, e: Real):
    return implies((0 <= e) & strong(pair(P, Q), e), strong(pair(P, Q), 2 * e))


@claim
def halving(P: Points, Q: Points, e: Real):
    return implies((0 <= e) & strong(pair(P, Q), e), strong(pair(P, Q), e / 2))


@pytest.mark.parametrize("lemma", [doubling, doubling.at(e=lambda e: e)])
def test_a_proved_lemma_is_accepted(lemma):
    assert check(claim(id="user", using=[lemma])(doubling.function)).verdict == "proved"


@pytest.mark.parametrize(
    ("lemma", "function", "options"),
    [
        (halving, halving.function, {}),
        (claim(space="l1", id="in_l1")(weight_sum), weight_sum, {}),
        (claim(id="one_draw", sample_size=1, probability=F(1, 2))(one_point), one_point, {}),
    ],
)
def test_an_unfit_lemma_is_not_used(lemma, function, options):
    result = check(claim(id="user", using=[lemma], **options)(function), timeout=3)
    assert result.verdict != "proved"
    assert any(lemma.id in note for note in result.notes)
