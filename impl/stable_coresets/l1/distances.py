"""The ℓ1 distance from each row of a matrix, dense or sparse, to one center."""

from __future__ import annotations

from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array, is_sparse
from stable_coresets.l1.sorting import in_slices

_STORED_VALUES_PER_SLICE = 1 << 20


def distances_to(matrix: Any, center: Any) -> Array:
    """`center` is a vector of floats, or one row. Nothing cancels, so the errors are relative."""
    if is_sparse(matrix):
        return _sparse_distances(matrix, center)
    distances = np.empty(matrix.shape[0])

    def measure(rows: slice) -> None:
        distances[rows] = np.einsum("ij->i", np.abs(matrix[rows] - center))

    in_slices(measure, *matrix.shape)
    return distances


def _sparse_distances(matrix: Any, center: Any) -> Array:
    from scipy.sparse import csr_array

    matrix, center = csr_array(matrix), csr_array(center.reshape((1, -1)))
    n = matrix.shape[0]
    step = max(1, _STORED_VALUES_PER_SLICE // (1 + matrix.nnz // n + center.nnz))
    distances = np.empty(n)
    for start in range(0, n, step):
        rows = matrix[start : start + step]
        repeated = center[np.zeros(rows.shape[0], int)]
        distances[start : start + step] = abs(rows - repeated).sum(axis=1)
    return distances
