"""What verdicts mean for the exit status of a command, and for a test."""

from __future__ import annotations

from collections.abc import Sequence

from coreset_checks.reporting.results import Result
from coreset_theory import Claim, Verdict

WELL, UNWANTED, BAD_INPUT, UNDECIDED = 0, 1, 2, 3


def exit_status(claims: Sequence[Claim], results: Sequence[Result]) -> int:
    """2 for an error, else 1 for a verdict that is not the wanted one, else 3 for unknown."""
    statuses = {_status(claim, result) for claim, result in zip(claims, results, strict=True)}
    return next((s for s in (BAD_INPUT, UNWANTED, UNDECIDED) if s in statuses), WELL)


def _status(claim: Claim, result: Result) -> int:
    if result.verdict == claim.expect:
        return WELL
    if result.verdict == Verdict.ERROR:
        return BAD_INPUT
    if result.verdict == Verdict.UNKNOWN:
        return UNDECIDED
    if claim.expect is not None or result.verdict in (Verdict.REFUTED, Verdict.VACUOUS):
        return UNWANTED
    return WELL
