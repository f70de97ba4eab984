"""Weighted rows of the data, which every function takes in place of points."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array, column_names, is_sparse, require_same_order


@dataclass(frozen=True, eq=False)
class Sample:
    """`points` are the rows `indices` of the data, and `weights` say how many each stands for.

    The weights of a uniform sample sum to n, or to the data's total weight. Those of
    `sensitivity_sample` do so only on average, and the audit counts them as given. Two samples
    are equal if they hold the same rows and weights in the same order.
    """

    indices: Array
    points: Any
    weights: Array

    def __len__(self) -> int:
        return len(self.indices)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sample):
            return NotImplemented
        return all(_same(getattr(self, f.name), getattr(other, f.name)) for f in fields(Sample))


def points_and_weights(P: Any, weights: Any = None) -> tuple[Any, Any]:
    """Unpacks a `Sample`, whose own weights count unless others are given. Other data passes."""
    if not isinstance(P, Sample):
        require_same_order(P, weights, "weights")
        return P, weights
    return P.points, P.weights if weights is None else weights


def points_of(P: Any) -> Any:
    """A `Sample`'s points, where weights have no meaning, as for centers. Other data passes."""
    return P.points if isinstance(P, Sample) else P


def _same(first: Any, second: Any) -> bool:
    """Whether two arrays, data frames, sparse matrices or lists of points hold the same values."""
    if is_sparse(first) and is_sparse(second):
        return bool(first.shape == second.shape and (first != second).nnz == 0)
    if is_sparse(first) or is_sparse(second) or column_names(first) != column_names(second):
        return False
    if isinstance(first, list) and isinstance(second, list):  # The points may differ in length.
        return len(first) == len(second) and all(map(_same, first, second))
    return bool(np.array_equal(first, second))
