"""The two ways to look for a center in any metric: list them all, or climb by local moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.finite import Finite
from stable_coresets.metrics.protocol import Costs, Points

MAX_LISTED = 400_000
# Operations, as `Costs.work` counts them.
MAX_LISTING_WORK = 10**9
_MIN_RELATIVE_GAIN = 1e-12


def all_centers(
    costs: Sequence[Costs], max_centers: int = MAX_LISTED, max_work: int = MAX_LISTING_WORK
) -> Points | None:
    """Every center that these costs can tell apart, or None if there are too many to evaluate."""
    metric = costs[0].metric
    if isinstance(metric, Finite):
        limit = metric.d
    else:
        limit = min(max_centers, max_work // sum(each.work for each in costs))
    points = costs[0].points if len(costs) == 1 else metric.join([each.points for each in costs])
    return metric.listing(points, limit)


@dataclass(frozen=True)
class ClimbLimits:
    """When a climb stops. `max_work` does not stop it within the first `min_steps`.

    With `retries`, a step that finds no better move does not end it, which suits random moves.
    """

    max_steps: int
    max_work: int
    min_steps: int = 1
    retries: bool = False


def climb(
    center: Points,
    costs: Sequence[Costs],
    score: Callable[..., Array],
    rng: np.random.Generator,
    limits: ClimbLimits,
) -> list[Points]:
    """Take the move with the highest score until none raises it. Returns the centers moved to.

    `score` takes an array of values for each of the `costs`. Moves aim at the first one's points.
    """
    metric = costs[0].metric
    height = float(score(*(each(center) for each in costs))[0])
    path, work = [], 0
    for step in range(limits.max_steps):
        moves = metric.moves(center, costs[0].points, rng)
        work += len(moves) * sum(each.move_work for each in costs)
        if not len(moves) or (step >= limits.min_steps and work > limits.max_work):
            break
        heights = score(*(each.after(center, moves) for each in costs))
        best = int(heights.argmax())
        if heights[best] > height + _MIN_RELATIVE_GAIN * abs(height):
            center, height = metric.moved(center, moves[best : best + 1]), heights[best]
            path.append(center)
        elif not limits.retries:
            break
    return path
