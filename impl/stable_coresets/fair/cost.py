"""The fair cost K_z: the cheapest assignment that gives each cluster its quota of each group."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.sample import points_of
from stable_coresets.fair.assignment.assigner import Assigner, center_costs, check_size
from stable_coresets.fair.assignment.program import Limits
from stable_coresets.fair.inputs import Grouped, as_coordinates, as_grouped, check_power

_SUM_TOLERANCE = 1e-9


def fair_cost(
    X: Any, groups: Any, centers: Any, quotas: Any, z: int = 1, weights: Any = None
) -> float:
    """The least sum of weight × dist^z when center i gets `quotas[i, j]` of group j's weight.

    `groups` is a 0/1 matrix with a column for each group, or labels, in sorted order. Groups may
    overlap, and every point may be split among centers. Quotas that no assignment meets raise
    InputError.
    """
    return grouped_cost(as_grouped(X, groups, weights), centers, quotas, z)


def grouped_cost(data: Grouped, centers: Any, quotas: Any, z: int = 1) -> float:
    """`fair_cost` of points that are checked already."""
    check_power(z)
    centers = as_coordinates(points_of(centers), "centers", data.columns)
    if centers.shape[1] != data.points.shape[1]:
        raise InputError(
            f"the dimensions differ: the centers have {centers.shape[1]} coordinates, and X has "
            f"{data.points.shape[1]}"
        )
    check_size(data, len(centers))
    quotas = as_coordinates(quotas, "quotas", data.group_names)
    wanted = _checked_quotas(quotas, len(centers), data.totals)
    limits = Limits(data.memberships.astype(float), wanted, wanted)
    return Assigner(data, limits).assign(center_costs(data.points, centers, z)).cost


def _checked_quotas(quotas: Array, k: int, totals: Array) -> Array:
    """The quotas, with the rounding error in each group's sum taken out."""
    if quotas.shape != (k, len(totals)):
        raise InputError(
            f"quotas must have a row for each center and a column for each group, "
            f"{(k, len(totals))}, not {quotas.shape}"
        )
    if (quotas < 0).any():
        center, group = np.argwhere(quotas < 0)[0]
        raise InputError(f"the quotas are infeasible: that at [{center}, {group}] is negative")
    sums = quotas.sum(axis=0)
    for group in np.flatnonzero(abs(sums - totals) > _SUM_TOLERANCE * totals):
        raise InputError(
            f"the quotas are infeasible: those of group {group} sum to {sums[group]:.12g}, but "
            f"the group weighs {totals[group]:.12g}"
        )
    return np.asarray(quotas * (totals / np.where(sums > 0, sums, 1)))
