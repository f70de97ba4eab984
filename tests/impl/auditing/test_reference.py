"""The fast audit against the definitions themselves, decided exactly over all of ℝᵈ."""

import math
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import stable_coresets as sc
from coreset_theory import approximation, holds, l1_pair, rcda, stable, strong, weak

JUST_BELOW = Fraction(1, 10**15)
TENTH = Fraction(1, 10)


@st.composite
def instances(draw):
    d, offset = draw(st.integers(1, 2)), draw(st.sampled_from([0, 10**9]))
    values = st.sampled_from([offset + 10 * k for k in (0, 1, 4)])
    row = st.lists(values, min_size=d, max_size=d)
    P, Q = (draw(st.lists(row, min_size=1, max_size=most)) for most in (6, 3))
    weights, coreset_weights = (
        draw(st.none() | st.lists(st.integers(1, 5), min_size=len(S), max_size=len(S)))
        for S in (P, Q)
    )
    return P, Q, weights, coreset_weights


def assert_brackets(instance, eps):
    P, Q, weights, coreset_weights = instance
    report = sc.audit(P, Q, eps, weights=weights, coreset_weights=coreset_weights, rescale=True)
    i = l1_pair(P, Q, weights, coreset_weights, [Fraction(v) for v in report.reference])
    for bound, definition in [
        (report.stable, partial(stable, i, eps)),
        (report.weak, partial(weak, i, eps)),
        (report.strong, partial(strong, i)),
        (report.rcda, partial(rcda, i)),
        (report.approximation, partial(approximation, i)),
    ]:
        if bound.upper < math.inf:
            assert holds(definition(Fraction(bound.upper)))
        if bound.lower > 0:
            assert not holds(definition(Fraction(min(bound.lower, 1e30)) - JUST_BELOW))


EPS = st.sampled_from([Fraction(0), TENTH, Fraction(3, 2)])


@settings(max_examples=25)
@given(instance=instances(), eps=EPS)
@example(instance=([[0], [0]], [[0], [0], [3]], None, None), eps=Fraction(0))
@example(instance=([[0], [0]], [[3]], None, None), eps=TENTH)
@example(instance=([[0, 1], [2, 5]], [[0, 1]], [1, 3], None), eps=Fraction(0))
def test_each_definition_holds_at_upper_and_fails_below_lower(instance, eps):
    assert_brackets(instance, eps)


@pytest.mark.slow
@settings(max_examples=400)
@given(instance=instances(), eps=EPS)
def test_the_definitions_agree_on_many_more_instances(instance, eps):
    assert_brackets(instance, eps)


def test_an_audit_that_ignored_the_weights_would_be_caught(monkeypatch):
    audit = sc.audit
    monkeypatch.setattr(sc, "audit", lambda P, Q, eps, **weights: audit(P, Q, eps))
    with pytest.raises(AssertionError):
        assert_brackets(([[0], [1], [4]], [[0], [4]], [1, 1, 5], None), TENTH)
