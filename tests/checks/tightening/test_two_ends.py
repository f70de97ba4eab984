"""A constant in a sample size or a probability, where values between the ends are only sampled."""

from fractions import Fraction as F
from math import ceil

import pytest

from coreset_checks import Bracket, Result, tighten
from coreset_checks.tightening.search import PRECISION, narrow
from coreset_checks.tightening.two_ends import MAX_PROBES, MAX_WITHOUT_A_VERDICT
from coreset_theory import Formula, Instance, Real, Verdict, claim, implies, stable


@claim(space="l1", sample_size=lambda eps, K: ceil(K / eps**2), probability=F(4, 5))
def uniform_is_stable(i: Instance, eps: Real, K: Real) -> Formula:
    return implies((0 < eps) & (eps <= F(1, 5)), stable(i, eps / 6, 4 * eps))


def searched(verdict_at):
    def probe(variant):
        return Result(Verdict(verdict_at(variant.fixed["K"])), "its scope")

    bracket = narrow(uniform_is_stable, "K", {}, probe, PRECISION)
    assert len(bracket.probes) <= MAX_PROBES
    return bracket


@pytest.mark.parametrize("between", ["sampled", "unknown"])
@pytest.mark.parametrize("ends", ["0.37 13/4", "0.03 1/2", "2 18", "7 640", "3 3.1", "0.004 64"])
@pytest.mark.parametrize("larger_is_safer", [True, False])
def test_both_ends_are_narrowed(ends, between, larger_is_safer):
    low, high = map(F, ends.split())
    below, above = ("refuted", "proved") if larger_is_safer else ("proved", "refuted")
    bracket = searched(lambda K: below if K <= low else between if K < high else above)
    least, most = sorted((bracket.refuted, bracket.proved))
    assert (bracket.proved == most) == larger_is_safer
    assert low - max(low / 20, PRECISION) <= least <= low
    assert high <= most <= high * F(21, 20)
    assert bracket.gap == bracket.values(Verdict(between))


def test_the_gap_is_reported():
    bracket = searched(lambda K: "refuted" if K <= 1 else "sampled" if K < 3 else "proved")
    assert bracket.summary.startswith("proved at K = 3, sampled at K = ")
    assert bracket.summary.endswith("refuted at K = 1")
    for text in (repr(bracket), bracket._repr_markdown_()):
        assert "no value between 1 and 3 was proved or refuted" in text
    assert bracket.as_json()["gap"] == [str(K) for K in bracket.values(Verdict.SAMPLED)]
    assert max(bracket.probes) == 10


def test_ends_that_meet_leave_no_gap():
    bracket = searched(lambda K: "refuted" if K < 3 else "proved")
    assert (bracket.proved, bracket.gap) == (3, [])
    assert "gap" not in repr(bracket)


def test_sampled_is_never_a_proof():
    bracket = searched(lambda K: "refuted" if K <= F(1, 2) else "sampled")
    assert (bracket.refuted, bracket.proved) == (F(1, 2), None)
    assert "proved" not in bracket.summary
    assert "no larger value was proved" in repr(bracket)
    assert searched(lambda K: "sampled").outcome == "unrefuted"


def test_the_proved_end_is_narrowed_where_nothing_is_refuted():
    bracket = searched(lambda K: "sampled" if K < 3 else "proved")
    assert (bracket.outcome, bracket.values(Verdict.PROVED)[0]) == ("unrefuted", 3)


def test_a_missed_counterexample_does_not_hide_the_proof():
    verdicts = {1: "sampled", 2: "refuted", 4: "sampled", 9: "proved"}
    bracket = Bracket("mine", "K", {F(K): Result(Verdict(v)) for K, v in verdicts.items()})
    assert (bracket.refuted, bracket.best, bracket.proved, bracket.gap) == (2, 4, 9, [4])


def test_a_probability_is_searched_within_its_range():
    def verdict_at(K):
        if not 0 < K <= 1:
            return "error"
        return "proved" if K <= F(4, 5) else "sampled" if K < F(19, 20) else "refuted"

    bracket = searched(verdict_at)
    assert (bracket.proved, bracket.safer) == (F(4, 5), "smaller")
    assert F(19, 20) <= bracket.refuted <= F(97, 100)


@pytest.mark.parametrize("wall", ["unknown", "error"])
def test_a_claim_with_no_verdict_is_given_up_early(wall):
    bracket = searched(lambda K: wall)
    assert (bracket.outcome, len(bracket.probes)) == (wall, MAX_WITHOUT_A_VERDICT)


@pytest.mark.slow
def test_the_constant_of_theorem_1_4_is_bracketed():
    bracket = tighten(uniform_is_stable, "K", timeout=5)
    assert 0 < bracket.refuted < bracket.proved <= F(17, 4)
    assert bracket.probes[bracket.proved].verdict == Verdict.PROVED
    assert bracket.probes[bracket.refuted].counterexample is not None
    assert bracket.gap
