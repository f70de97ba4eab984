"""Sums up the contests for each side."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from coreset_cli.benchmarks.conjectures.contest import OURS, Contest
from coreset_theory import Verdict


@dataclass(frozen=True)
class Lead:
    """A baseline's time over ours, on the `shared` conjectures that both decide."""

    shared: int
    our_seconds: float
    baseline_seconds: float
    total_ratio: float
    median_ratio: float


@dataclass(frozen=True)
class Score:
    """One side's results. In the two times, whatever it left undecided takes the whole limit."""

    side: str
    wrong: list[str]
    errors: list[str]
    decided: int
    skipped: int
    share: float
    median_seconds: float
    percentile_90_seconds: float
    our_lead: Lead | None


def scores(contests: Sequence[Contest], timeout: float) -> list[Score]:
    """Ours first, then each baseline's."""
    return [_score(side, contests, timeout) for side in contests[0].attempts]


def _score(side: str, contests: Sequence[Contest], timeout: float) -> Score:
    attempts = [contest.attempts[side] for contest in contests]
    times = sorted(attempt.seconds if attempt.decided else timeout for attempt in attempts)
    decided = sum(attempt.decided for attempt in attempts)
    return Score(
        side,
        wrong=[contest.id for contest in contests if _is_wrong(side, contest)],
        errors=[c.id for c in contests if c.attempts[side].verdict == Verdict.ERROR],
        decided=decided,
        skipped=sum(attempt.verdict is None for attempt in attempts),
        share=decided / len(attempts),
        median_seconds=statistics.median(times),
        percentile_90_seconds=times[math.ceil(9 * len(times) / 10) - 1],
        our_lead=None if side == OURS else _lead(side, contests),
    )


def _is_wrong(side: str, contest: Contest) -> bool:
    """None is vacuous. Where the truth is unsettled, a contradiction counts against both sides."""
    verdict = contest.attempts[side].verdict
    if not contest.attempts[side].decided:
        return verdict == Verdict.VACUOUS
    if contest.truth is None:
        return any(a.decided and a.verdict != verdict for a in contest.attempts.values())
    return contest.truth != (verdict == Verdict.PROVED)


def _lead(side: str, contests: Sequence[Contest]) -> Lead | None:
    pairs = [(contest.attempts[OURS], contest.attempts[side]) for contest in contests]
    times = [(a.seconds, b.seconds) for a, b in pairs if a.decided and b.decided]
    if not times:
        return None
    ours, theirs = map(sum, zip(*times, strict=True))
    return Lead(len(times), ours, theirs, theirs / ours, statistics.median(b / a for a, b in times))
