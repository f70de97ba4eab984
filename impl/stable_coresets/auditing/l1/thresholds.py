"""ε-approximation for the thresholds x[i] ≤ r: the largest gap between distribution functions."""

from __future__ import annotations

from typing import Any

import numpy as np

from stable_coresets.auditing.l1.grid import Grid
from stable_coresets.core.report import Bound


def largest_gap(grid: Grid) -> Bound[tuple[int, Any]]:
    """The coreset's share is constant from one knot to the next, so only the ends matter."""
    data, column, knots = grid.data, grid.column, grid.knots
    data_share, coreset_share = (grid.table[2:4] + 1) / 2
    gaps = abs(coreset_share - data_share)
    k = int(gaps.argmax())
    gap, threshold = float(gaps[k]), knots[k]
    # The data's last value before the next knot is looked up only where it could do better.
    at = np.flatnonzero((data_share[1:] - coreset_share[:-1] > gap) & (column[1:] == column[:-1]))
    rank = data.rank(column[at], knots[at + 1], "left")
    gaps = data.share(column[at], rank) - coreset_share[at]
    if gaps.max(initial=0) > gap:
        best = int(gaps.argmax())
        k, gap = int(at[best]), float(gaps[best])
        threshold = max(knots[k], data.values[data.start[column[k]] + rank[best] - 1])
    lower, upper = max(0.0, gap - grid.error), min(1.0, gap + grid.error)
    return Bound(lower, upper, (int(column[k]), threshold))
