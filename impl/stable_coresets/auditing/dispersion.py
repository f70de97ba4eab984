"""The least C for which the data is C-dispersed: diameter over mean pairwise distance."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array, as_table, as_weights, is_sparse
from stable_coresets.core.coordinates import Coordinates
from stable_coresets.core.report import Interval
from stable_coresets.core.sample import points_and_weights
from stable_coresets.l1.columns import Columns, summation_error
from stable_coresets.l1.distances import distances_to
from stable_coresets.l1.sorting import Block, sorted_blocks
from stable_coresets.metrics import Costs, Metric, metric_for
from stable_coresets.metrics.named.l1 import L1
from stable_coresets.metrics.spreads import mean_distance, spread
from stable_coresets.metrics.weighting import weighted_costs

# Subtractions that the search for the diameter may spend, beyond its first few sweeps.
MAX_DIAMETER_WORK = 200_000_000
_FREE_SWEEPS = 3
_SWEEP_OVERHEAD = 10_000
_SAMPLE = 256


def dispersion(P: Any, metric: str | Metric = "l1", *, weights: Any = None) -> Interval:
    """The mean is over all n² ordered pairs. The interval is wide only if the budget runs out."""
    space = metric_for(metric)
    P, weights = points_and_weights(P, weights)
    if not isinstance(space, L1):
        return _in_metric(weighted_costs(space, space.read(P), weights, "weights"))
    table = as_table(P, "the data")
    weights = as_weights(weights, table.matrix.shape[0], "weights")
    matrix = Coordinates.of(table).matrix(table)
    blocks = sorted_blocks(matrix, weights, table.label)
    columns = Columns(blocks, table.label)
    if columns.is_one_point:
        return Interval(1.0, 1.0)  # Every C works, and the definition asks for C ≥ 1.
    mean = sum(_mean_distance(block, columns.median[block.columns]) for block in blocks)
    matrix = matrix.tocsr().astype(columns.values.dtype) if is_sparse(matrix) else matrix
    diameter = _diameter(matrix if weights is None else matrix[np.flatnonzero(weights)], columns)
    error = 2 * summation_error(int(columns.length.max()) + columns.d)
    return Interval(diameter.lower / mean * (1 - error), diameter.upper / mean * (1 + error))


def _mean_distance(block: Block, medians: Array) -> float:
    """A value is added once for each value below it, and subtracted once for each above."""
    weights = np.ones((1, block.values.shape[1])) if block.weights is None else block.weights
    shares = weights / weights.sum(axis=1, keepdims=True)
    signs = np.broadcast_to(shares * (2 * shares.cumsum(axis=1) - shares - 1), block.values.shape)
    rows = zip(signs, block.values, medians, strict=True)
    return 2 * sum(float(sign @ (values - median)) for sign, values, median in rows)


def _in_metric(costs: Costs) -> Interval:
    metric, points, rng = costs.metric, costs.points, np.random.default_rng(0)
    sample = metric.costs(points[rng.choice(len(costs.shares), _SAMPLE, p=costs.shares)])
    central = sample.points[sample(sample.points).argsort()[:1]]
    radii = metric.distances(points, central)[:, 0]
    if not radii.any():
        return Interval(1.0, 1.0)

    def sweep(partners: Array, point: Array) -> tuple[float, int]:
        rows = points[partners]
        work = 8 * (rows.size + 16 * metric.d + _SWEEP_OVERHEAD)
        return float(metric.distances(rows, points[point]).max()), work

    diameter, half = _sweeps(radii, math.inf, sweep), spread(costs)
    least, most = 2 * half.lower, 2 * half.upper
    if most == math.inf:
        # In every metric opt ≤ mean ≤ 2·opt. In negative type, S ≥ 0 for any sample.
        most = 2 * float(costs.shares @ radii)
        if not metric.negative_type:
            least = half.lower
        elif (cross := mean_distance(costs, sample)) is not None:
            most = min(most, 2 * (cross.upper - spread(sample).lower))
    error = 4 * costs.error + 1e-12
    upper = diameter.upper / least * (1 + error) if least else math.inf
    return Interval(max(1.0, diameter.lower / most * (1 - error)), upper)


def _diameter(matrix: Any, columns: Columns) -> Interval:
    def sweep(partners: Array, point: Array) -> tuple[float, int]:
        rows = matrix[partners]
        longest = float(distances_to(rows, matrix[point].astype(columns.values.dtype)).max())
        return longest, (8 if is_sparse(matrix) else 1) * (rows.size + _SWEEP_OVERHEAD)

    radii = distances_to(matrix, columns.median)
    return _sweeps(radii, float((columns.greatest - columns.least).sum()), sweep)


def _sweeps(
    radii: Array, upper_bound: float, sweep: Callable[[Array, Array], tuple[float, int]]
) -> Interval:
    """Sweep from the outermost points in, skipping pairs that the triangle inequality rules out.

    `sweep` gives the longest distance from some rows to one row, and the work that it took.
    """
    order = np.argsort(-radii)
    depths = -radii[order]
    longest, spent = 0.0, 0
    for k in range(len(order) - 1):
        possible = min(upper_bound, -float(depths[k] + depths[k + 1]))
        if possible <= longest or (k >= _FREE_SWEEPS and spent > MAX_DIAMETER_WORK):
            return Interval(longest, max(longest, possible))
        partners = order[k + 1 : max(k + 2, depths.searchsorted(-depths[k] - longest))]
        length, work = sweep(partners, order[k : k + 1])
        longest, spent = max(longest, length), spent + work
    return Interval(longest, longest)
