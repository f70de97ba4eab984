"""`median`: checks the request, and solves on all the data or on a sample."""

from __future__ import annotations

from typing import Any

from coreset_theory.errors import InputError
from stable_coresets.core.draws import Seed, generator_for, require_size
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.core.sample import points_and_weights
from stable_coresets.metrics import Metric, metric_for
from stable_coresets.metrics.named.kendall import Kendall
from stable_coresets.metrics.named.l1 import L1
from stable_coresets.metrics.rankings import Rankings
from stable_coresets.solvers.medians.ballots import BallotProblem
from stable_coresets.solvers.medians.problems import L1Problem, MetricProblem, Problem
from stable_coresets.solvers.medians.sampled import on_sample, within
from stable_coresets.solvers.rankings.consensus import TimeLimit, search_seconds
from stable_coresets.solvers.rankings.profile import Profile, as_profile
from stable_coresets.solvers.result import Median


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
    time_limit: TimeLimit = "default",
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
    P, weights = points_and_weights(P, weights)
    problem: Problem
    if isinstance(space, Kendall):
        method = "kemeny" if method is None else method
        seconds = search_seconds(method, time_limit)
        problem = BallotProblem(as_profile(P, weights), rng, method, fairness, seconds)
    elif method is not None or fairness is not None or time_limit not in (None, "default"):
        raise InputError(f"a method, fairness and a time limit go with kendall, not {space.name}")
    else:
        if isinstance(P, Profile):
            P, weights = full_rankings(P.weighted(weights), space)
        if isinstance(space, L1):
            problem = L1Problem(P, space, weights, rng)
        else:
            problem = MetricProblem(P, space, weights, rng)
    if size is not None:
        return on_sample(problem, size)
    return problem.whole() if target is None else within(problem, target)


def full_rankings(profile: Profile, space: Metric) -> tuple[Any, Any]:
    if not isinstance(space, Rankings):
        raise InputError(f"ballots need a metric on rankings, such as kendall, not {space.name}")
    if not profile.is_complete:
        raise InputError(f"{space.name} has no rule for ties and unranked items; kendall has one")
    return profile.as_rankings()
