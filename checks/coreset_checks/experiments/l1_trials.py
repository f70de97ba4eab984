"""The error of a sample's median in ℓ1, against the exact optimum."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_checks.experiments.observations import Observation, relative_error
from stable_coresets import Auditor, Interval, Sample
from stable_coresets.core.arrays import Array, as_table
from stable_coresets.l1.columns import Columns


class MedianTrials:
    """Prepares the data once. A sample's answer is the lower median of each coordinate."""

    def __init__(self, P: Any) -> None:
        self._auditor, self._data = Auditor(P), _columns(P, None)

    def trial(self, series: str, sample: Sample) -> Observation:
        center = _columns(sample.points, sample.weights).median
        cost = self._data.cost(np.arange(self._data.d), center).sum()
        error = relative_error(cost, self._data.opt.sum())
        worst = self._auditor.stable(sample, 0)
        shape = self._auditor.n, self._auditor.d, len(sample.indices)
        return Observation(series, *shape, error, Interval(worst.lower, worst.upper))


def _columns(points: Any, weights: Array | None) -> Columns:
    table = as_table(points, "the data")
    return Columns.of(table.matrix, weights, table.label)
