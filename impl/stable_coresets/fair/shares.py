"""Lower and upper shares of each group in every cluster, and how well clusters meet them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_numbers
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.fair.assignment.program import Limits
from stable_coresets.fair.inputs import Grouped

DEFAULT_SLACK = 0.2
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Shares:
    """For each group, its share of all the weight, and its least and most in a cluster."""

    population: Array
    lower: Array
    upper: Array

    def violation(self, counts: Array, sizes: Array) -> float:
        """The most weight by which a cluster has too little or too much of a group."""
        short, over = np.outer(sizes, self.lower) - counts, counts - np.outer(sizes, self.upper)
        return float(max(short.max(), over.max(), 0))

    def balance(self, counts: Array, sizes: Array) -> float:
        """The least ratio, either way up, of a share in a cluster and in the population."""
        expected = np.outer(sizes, self.population)[sizes > 0]
        found = counts[sizes > 0]
        return float((np.minimum(found, expected) / np.maximum(found, expected)).min())


def share_limits(shares: Shares, memberships: Array, k: int) -> Limits:
    """The shares as linear limits: count − lower·size ≥ 0 and upper·size − count ≥ 0."""
    factors = np.hstack([memberships - shares.lower, shares.upper - memberships])
    zeros = np.zeros((k, factors.shape[1]))
    return Limits(factors, zeros, zeros + np.inf)


def as_shares(
    data: Grouped, lower: Any, upper: Any, slack: Parameter | None, names: Sequence[str] | None
) -> Shares:
    """With split points, shares can be met exactly if the whole population meets them."""
    population = np.minimum(data.totals / data.weights.sum(), 1)
    if names is not None and len(names) != len(population):
        raise InputError(f"there are {len(names)} names for {len(population)} groups")
    if slack is not None and _is_complete(lower) and _is_complete(upper):
        raise InputError("slack would have no effect: every group has its own two shares")
    kept = float(1 - exact_parameter(DEFAULT_SLACK if slack is None else slack, "slack"))
    if kept <= 0:
        raise InputError(f"slack must be below 1, not {slack}")
    least = _bounds(lower, population * kept, "lower")
    most = _bounds(upper, np.minimum(population / kept, 1), "upper")
    for g, share in enumerate(population):
        name = f"group {g if names is None else repr(names[g])}"
        if share == 0:
            raise InputError(f"{name} is empty: no row that is used has it and a positive weight")
        if not least[g] * (1 - _ROUNDING) <= share <= most[g] * (1 + _ROUNDING):
            raise InputError(
                f"the shares are infeasible: {name} is {share:.6g} of the data, so it cannot be "
                f"from {least[g]:.6g} to {most[g]:.6g} of every cluster"
            )
    return Shares(population, np.minimum(least, population), np.maximum(most, population))


def _is_complete(given: Any) -> bool:
    """Whether these shares leave no group to the default."""
    if isinstance(given, list | tuple):
        return all(share is not None for share in given)
    return given is not None


def _bounds(given: Any, defaults: Array, label: str) -> Array:
    if given is None:
        return defaults
    if isinstance(given, list | tuple) and len(given) == len(defaults):
        given = [usual if own is None else own for own, usual in zip(given, defaults, strict=True)]
    values = as_numbers(given, label).astype(float)
    if values.shape not in ((), defaults.shape):
        raise InputError(f"{label} must be one share, or one for each of {len(defaults)} groups")
    if not ((values >= 0) & (values <= 1)).all():
        raise InputError(f"{label} shares must be between 0 and 1")
    return np.broadcast_to(values, defaults.shape)
