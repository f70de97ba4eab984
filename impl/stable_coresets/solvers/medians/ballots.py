"""The Kendall median, which rank aggregation solves."""

from __future__ import annotations

import time
from fractions import Fraction
from typing import Any

import numpy as np

from stable_coresets.solvers.medians.problems import Problem, SampleMedian
from stable_coresets.solvers.rankings.consensus import aggregate, ranking_cost, ranking_guarantee
from stable_coresets.solvers.rankings.profile import Profile
from stable_coresets.solvers.result import Median


class BallotProblem(Problem):
    """Solved by `aggregate`. The time limit of `seconds` covers all the searches together.

    The audit is of stability, which compares any two rankings, and so holds among the fair ones.
    """

    error = 1e-10

    def __init__(
        self, profile: Profile, rng: np.random.Generator, method: str, fairness: Any, seconds: float
    ) -> None:
        self._profile, self._rng = profile, rng
        self._method, self._fairness, self._seconds_left = method, fairness, seconds
        self.n = max(self._profile.n, len(self._profile.positions))

    def whole(self) -> Median:
        return self._median(self._profile)

    def solve_sample(self, size: int) -> SampleMedian:
        sample = self._profile.sample(size, self._rng)
        found = self._median(sample)

        def audit(eps: Fraction, threshold: Fraction | None) -> float:
            return ranking_guarantee(self._profile, sample, eps).upper

        return SampleMedian(found, ranking_cost(self._profile, found.center), audit)

    def _median(self, profile: Profile) -> Median:
        start = time.monotonic()
        found = aggregate(
            profile, self._method, fairness=self._fairness, time_limit=self._seconds_left
        )
        self._seconds_left = max(0.0, self._seconds_left - (time.monotonic() - start))
        return found
