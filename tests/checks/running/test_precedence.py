"""Where a violation that could not be replayed stands among the verdicts."""

import pytest

from coreset_checks.reporting.results import Result
from coreset_checks.running.precedence import verdict_of
from coreset_theory import Verdict

SUSPICION = Result(Verdict.UNKNOWN, "it seems false", suspected=True)


@pytest.mark.parametrize("weaker", [Verdict.IN_SCOPE, Verdict.SAMPLED, Verdict.UNKNOWN])
def test_a_suspicion_outranks_a_pass(weaker):
    assert verdict_of([Result(weaker, "a scope"), SUSPICION], [], 1) == SUSPICION


@pytest.mark.parametrize("stronger", [Verdict.PROVED, Verdict.REFUTED, Verdict.VACUOUS])
def test_a_suspicion_yields_to_what_is_certain(stronger):
    assert verdict_of([SUSPICION, Result(stronger)], [], 1).verdict == stronger


def test_a_plain_unknown_does_not_outrank_a_pass():
    results = [Result(Verdict.UNKNOWN, "no scope"), Result(Verdict.SAMPLED)]
    assert verdict_of(results, [], 1).verdict == Verdict.SAMPLED
