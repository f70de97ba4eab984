"""Copies of a finite metric in a named space. A copy need not be exact, as it is scored anew."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from coreset_checks.engines.climbing.batch import Array
from coreset_checks.engines.climbing.geometry import Geometry, Listed, Metric, Normed, listings
from coreset_theory.spaces import Space

MAX_CUT_POINTS = 9
MAX_BACKTRACKING = 300


def copies(
    matrix: Array, space: Space, size: int | None = None
) -> Iterator[tuple[Geometry, Array]]:
    """The points of each copy that is found, as the space's geometry describes them.

    `size` fixes the size of a listed space.
    """
    if space.points:
        found = ((listed, _isometric(matrix, listed)) for listed in listings(space, size))
        yield from itertools.islice(((g, points) for g, points in found if points is not None), 1)
    elif not space.has_coordinates:
        yield Metric(), matrix
    elif space.name == "linf":
        yield Normed(space), _frechet(matrix)
    elif space.name == "l2":
        yield Normed(space), _classical_scaling(matrix)
    elif 1 < len(matrix) <= MAX_CUT_POINTS:
        yield Normed(space), _cuts(matrix)


def _frechet(matrix: Array) -> Array:
    """The distances to a few of the points, enough of them to attain every distance."""
    attains = np.isclose(np.abs(matrix[:, :, None] - matrix[:, None]), matrix)
    missing, axes = np.ones(matrix.shape, dtype=bool), []
    while missing.any():
        axes.append(int((attains & missing).sum((1, 2)).argmax()))
        missing &= ~attains[axes[-1]]
    return matrix[:, axes]


def _classical_scaling(matrix: Array) -> Array:
    """The positive part of the Gram matrix, which is all of it if the metric is Euclidean."""
    centring = np.eye(len(matrix)) - 1 / len(matrix)
    values, vectors = np.linalg.eigh(-centring @ matrix**2 @ centring / 2)
    kept = values >= 1e-9 * values.max()
    return np.asarray(vectors[:, kept] * np.sqrt(values[kept]))


def _cuts(matrix: Array) -> Array:
    """One coordinate for each cut of the nearest non-negative combination of cuts."""
    from scipy.optimize import nnls  # slow to import, and most searches never come here

    size = len(matrix)
    sides = (np.arange(1, 1 << (size - 1)) >> np.arange(size)[:, None]) & 1
    first, second = np.triu_indices(size, 1)
    lengths, _ = nnls(1.0 * (sides[first] != sides[second]), matrix[first, second])
    return np.asarray((sides * lengths)[:, lengths > 1e-9 * lengths.max()])


def _isometric(matrix: Array, listed: Listed) -> Array | None:
    """Members whose distances are a multiple of the matrix, by backtracking."""
    if not 1 < len(matrix) <= len(listed.members):
        return None
    table = listed.table
    for unit in np.unique(table)[1:5] / matrix[matrix > 0].min():
        stack: list[list[int]] = [[member] for member in range(min(len(table), 8))][::-1]
        for _ in range(MAX_BACKTRACKING):
            if not stack:
                break
            placed = stack.pop()
            if len(placed) == len(matrix):
                return np.array(placed)[:, None]
            errors = np.abs(table[placed] - unit * matrix[len(placed), : len(placed), None])
            stack += [[*placed, int(b)] for b in np.flatnonzero(errors.max(0) < 1e-9)[::-1]]
    return None
