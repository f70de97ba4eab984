"""The public face of the 1-median."""

from __future__ import annotations

from typing import Any

from coreset_theory.errors import InputError
from stable_coresets.core.draws import Seed, generator_for, require_size
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.metrics import Metric, metric_for
from stable_coresets.metrics.named.kendall import Kendall
from stable_coresets.metrics.named.l1 import L1
from stable_coresets.metrics.rankings import Rankings
from stable_coresets.solvers.medians.ballots import BallotProblem
from stable_coresets.solvers.medians.problems import L1Problem, MetricProblem, Problem
from stable_coresets.solvers.medians.result import Median
from stable_coresets.solvers.medians.sampled import on_sample, within
from stable_coresets.solvers.rankings.profile import Profile

TIME_LIMIT = 60


def median(
    P: Any,
    metric: str | Metric = "l1",
    weights: Any = None,
    size: int | None = None,
    eta: Parameter | None = None,
    seed: Seed = 0,
    *,
    method: str | None = None,
    fairness: Any = None,
    time_limit: float | None = TIME_LIMIT,
) -> Median:
    """The center with the least average distance to P, and a proved lower bound on that distance.

    `size` solves on a sample of that size, and `eta` on one that is proved to give a cost within
    1 + η of the optimum. `method`, `fairness` and `time_limit` are `aggregate`'s, for Kendall.
    """
    if size is not None and eta is not None:
        raise InputError("give either size or eta, not both")
    size = None if size is None else require_size(size)
    target = None if eta is None else exact_parameter(eta, "eta")
    space, rng = metric_for(metric), generator_for(seed)
    problem: Problem
    if isinstance(space, Kendall):
        method = "kemeny" if method is None else method
        options = {"method": method, "fairness": fairness, "time_limit": time_limit}
        problem = BallotProblem(P, weights, rng, options)
    elif method is not None or fairness is not None or time_limit not in (None, TIME_LIMIT):
        raise InputError(f"a method, fairness and a time limit go with kendall, not {space.name}")
    else:
        if isinstance(P, Profile):
            P, weights = _full_rankings(P.weighted(weights), space)
        problem = (L1Problem if isinstance(space, L1) else MetricProblem)(P, space, weights, rng)
    if size is not None:
        return on_sample(problem, size)
    return problem.whole() if target is None else within(problem, target)


def _full_rankings(profile: Profile, space: Metric) -> tuple[Any, Any]:
    if not isinstance(space, Rankings):
        raise InputError(f"ballots need a metric on rankings, such as kendall, not {space.name}")
    if not profile.is_complete:
        raise InputError(f"{space.name} has no rule for ties and unranked items; kendall has one")
    return profile.as_rankings()
