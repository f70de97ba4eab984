"""A finite metric, given by its matrix of distances."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import SMALLEST, Array, as_numbers, as_table, require_finite
from stable_coresets.metrics.finite import Finite, FiniteSpaceError, one_each
from stable_coresets.metrics.protocol import Points, row_blocks
from stable_coresets.metrics.vectors import densified, pairwise

MAX_POINTS = 5_000
# Computed distances may miss symmetry or the triangle inequality by this many last-place units.
_ULPS = 64


class MatrixMetric(Finite):
    """Points are indices into a symmetric matrix. Different points may be at distance 0."""

    name = "matrix"
    centers_are = "points of the matrix"

    def __init__(self, distances: Any) -> None:
        label = "the distance matrix"
        given = as_table(distances, label).matrix
        if given.shape[0] != given.shape[1]:
            raise InputError(f"{label} must be square, but has shape {given.shape}")
        if given.shape[0] > MAX_POINTS:
            raise InputError(f"{label} has {given.shape[0]:,} rows; the limit is {MAX_POINTS:,}")
        given = densified(given, label)
        require_finite(given, label)
        self.matrix, self.d = given.astype(float), len(given)
        precision = np.finfo(np.float32 if given.dtype == np.float32 else float).eps
        tolerance = _ULPS * float(precision) if given.dtype.kind == "f" else 0.0
        _require_entries(self.matrix, given, tolerance)
        self.matrix = np.maximum(self.matrix, self.matrix.T)
        _require_triangles(self.matrix, tolerance)

    def read(self, points: Any, label: str = "the data") -> Points:
        indices = as_numbers(one_each(points, label), label)
        if indices.ndim != 1:
            raise InputError(f"{label} must have one index per point, not shape {indices.shape}")
        if len(bad := np.flatnonzero(~np.isin(indices, np.arange(self.d)))):
            raise InputError(
                f"row {bad[0]} of {label} is {indices[bad[0]]}, not an index in 0…{self.d - 1}"
            )
        return indices.astype(np.intp)[:, None]

    def write(self, center: Points) -> int:
        return int(center[0, 0])

    def distances(self, points: Points, centers: Points) -> Array:
        return np.asarray(self.matrix[points, centers.T])


def _require_entries(matrix: Array, given: Array, tolerance: float) -> None:
    rounding = tolerance * abs(matrix).max(axis=1, keepdims=True)
    faults = {
        "is negative": matrix < 0,
        "is on the diagonal, and not 0": np.diag(matrix.diagonal() != 0),
        "differs from d({j}, {i}) = {mirror}": abs(matrix - matrix.T) > rounding,
        f"is below {SMALLEST}, or a float would round it": (matrix != given)
        | ((matrix > 0) & (matrix < SMALLEST)),
    }
    for fault, where in faults.items():
        if where.any():
            i, j = np.argwhere(where)[0]
            cause = fault.format(i=i, j=j, mirror=given[j, i])
            raise FiniteSpaceError(
                f"the matrix is no metric: d({i}, {j}) = {given[i, j]} {cause}", (i, j)
            )


def _require_triangles(matrix: Array, tolerance: float) -> None:
    """In a metric, rows i and j differ by at most d(i, j) in each place."""
    reach = matrix.max(axis=1)
    for part in row_blocks(len(matrix), len(matrix), 1 << 15):
        rest = slice(part.start, None)
        excess = pairwise(matrix[rest], matrix[part], "chebyshev") - matrix[rest, part]
        broken = excess > tolerance * np.maximum(reach[rest, None], reach[part])
        if broken.any():
            i, j = np.argwhere(broken)[0] + part.start
            k = abs(matrix[i] - matrix[j]).argmax()
            i, j = (i, j) if matrix[i, k] > matrix[j, k] else (j, i)
            i, k = sorted((i, k))
            raise FiniteSpaceError(
                f"the matrix is no metric: the triple ({i}, {j}, {k}) has d({i}, {k}) = "
                f"{matrix[i, k]} > d({i}, {j}) + d({j}, {k}) = {matrix[i, j]} + {matrix[j, k]}",
                (i, j, k),
            )
