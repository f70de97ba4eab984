"""Shares a budget of work between the methods, and examines what they find."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from coreset_checks.engines.climbing import methods
from coreset_checks.engines.climbing.batch import TooLarge
from coreset_checks.engines.climbing.confirming import Finding, examined
from coreset_checks.engines.climbing.geometry import listings
from coreset_checks.engines.climbing.problem import Problem
from coreset_checks.engines.climbing.rounding import rounded
from coreset_checks.engines.climbing.vocabulary import check_readable, is_delicate
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Unreadable
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree

STEP = 300_000
"""The array entries in one step of a budget, which takes about a millisecond."""
BUDGET = 2_000
MAX_EXAMINED = 6
"""Roundings of one summit that are examined."""
SUSPICION = 3
"""The factor by which the budget grows once an unconfirmed violation has been seen."""


def find(conjecture: Conjecture, seed: int = 0, budget: int = BUDGET) -> Example | None:
    """An instance on which the exact reference finds the conjecture false, in `budget` steps."""
    found = findings(conjecture, seed, budget, suspecting=False)
    return next((finding.example for finding in found), None)


def findings(
    conjecture: Conjecture, seed: int, budget: int, suspecting: bool = True
) -> Iterator[Finding]:
    """At most one unconfirmed violation, and then at most one confirmed."""
    if tree.is_arithmetic(conjecture.matrix):
        return
    check_readable(conjecture)
    space, size = conjecture.space, conjecture.dimension
    if space.points and not listings(space, size):
        raise Unreadable(f"{space.name} of size {size}, which has too many members to list")
    suspecting = suspecting and not is_delicate(conjecture)
    problem, rng = Problem(conjecture), np.random.default_rng(seed)
    shares = {methods.from_shapes(problem, rng): 2, methods.from_random_starts(problem, rng): 3}
    if conjecture.space.distance and not tree.find(tree.Share, conjecture.matrix):
        shares[methods.from_finite_metrics(problem, rng)] = 1
    spent = dict.fromkeys(shares, 0.0)
    while problem.work < budget * STEP:
        method, before = min(spent, key=spent.__getitem__), problem.work
        with suppress(TooLarge):
            summit = next(method, None)
            if summit and summit.violates:
                for one in itertools.islice(rounded(problem, summit, rng), MAX_EXAMINED):
                    if finding := examined(problem, summit.geometry, one, suspecting, rng):
                        yield finding
                        if finding.confirmed:
                            return
                        suspecting, budget = False, SUSPICION * budget
        spent[method] += (problem.work - before + STEP) / shares[method]
