"""Solve on a sample, and let the audit say what that answer is worth on the whole data."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

from coreset_theory.errors import InputError
from stable_coresets.core.rounding import round_up
from stable_coresets.solvers.medians.problems import Problem, SampleMedian
from stable_coresets.solvers.result import Guarantee, Median, is_closed

MAX_DRAWS = 50_000_000
_FIRST_SIZE = 32
_MAX_SLACK = 1e6


def on_sample(problem: Problem, size: int) -> Median:
    if size > MAX_DRAWS:
        raise InputError(f"the sample size is past the limit of {MAX_DRAWS:,} points")
    solved = problem.solve_sample(size)
    eps = _slack(problem, solved.on_sample)
    eta = solved.audit(Fraction(eps), None) if eps <= _MAX_SLACK else math.inf
    return _on_data(problem, solved, Guarantee(size, eps, eta))


def within(problem: Problem, target: Fraction) -> Median:
    """Double the sample until the audit proves the target. The last resort is all the data."""
    size = _FIRST_SIZE
    while target and size < min(problem.n, MAX_DRAWS):
        solved = problem.solve_sample(size)
        if (eps := _slack(problem, solved.on_sample)) < target:
            eta = solved.audit(Fraction(eps), target)
            if eta <= target:
                return _on_data(problem, solved, Guarantee(size, eps, eta))
            if math.isinf(eta):
                break
        size *= 2
    found = problem.whole()
    if not found.optimal and (proved := _slack(problem, found)) > target:
        raise InputError(
            f"eta = {float(target):g} cannot be proved: on all the data, {found.method} proves "
            f"only about {proved:.3g}; raise eta, or leave it out"
        )
    return found


def _slack(problem: Problem, found: Median) -> float:
    """The center is within 1 + ε of the optimum of the points that it was solved on."""
    if found.cost == 0:
        return 0.0
    if found.lower_bound == 0:
        return math.inf
    most = Fraction(found.cost) * (1 + 2 * Fraction(problem.error))
    return round_up(most / Fraction(found.lower_bound) - 1)


def _on_data(problem: Problem, solved: SampleMedian, guarantee: Guarantee) -> Median:
    bound = solved.cost * (1 - 2 * problem.error) / (1 + guarantee.eta)
    if bound < 0.99 * solved.cost and (not solved.on_sample.optimal or bound == 0):
        bound = max(bound, problem.floor())
    return replace(
        solved.on_sample,
        cost=solved.cost,
        lower_bound=bound,
        optimal=is_closed(solved.cost, bound),
        guarantee=guarantee,
    )
