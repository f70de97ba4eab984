"""First centers for a clustering, drawn as in k-means++ (Arthur and Vassilvitskii)."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import spaced_draws


def seed_centers(
    cost_to: Callable[[int], Array],
    weights: Array,
    k: int,
    rng: np.random.Generator,
    costs: Array | None = None,
) -> list[int]:
    """k rows, each drawn in proportion to its weight times its cost at the nearest earlier one.

    `cost_to(row)` is every point's cost at that row. `costs` are those at centers that are chosen
    already, if there are any. There are fewer than k rows if no point with a cost is left.
    """
    rows: list[int] = []
    while len(rows) < k:
        odds = weights
        if costs is not None:  # Scaled, so that the product cannot underflow.
            odds = weights * (costs / (costs.max() or 1))
        if not odds.any():
            break
        rows.append(int(spaced_draws(odds, 1, rng)[0]))
        at_new_center = cost_to(rows[-1])
        costs = at_new_center if costs is None else np.minimum(costs, at_new_center)
    return rows
