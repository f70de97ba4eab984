"""What the spaces with a given list of points share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.metrics.protocol import Metric, Points

_MAX_MOVES = 4_000


class FiniteSpaceError(InputError):
    """`indices` are those of the tree's edges, or of the matrix's points, that are at fault."""

    def __init__(self, message: str, indices: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.indices = tuple(dict.fromkeys(map(int, indices)))


class Finite(Metric):
    """A point is a row with one number, from 0 to d − 1. A move goes to any other point."""

    def listing(self, points: Points, limit: int) -> Points | None:
        return np.arange(self.d)[:, None] if self.d <= limit else None

    def moves(self, center: Points, points: Points, rng: np.random.Generator) -> Points:
        return rng.choice(self.d, min(self.d, _MAX_MOVES), replace=False)[:, None]


def one_each(points: Any, label: str) -> list[Any]:
    """The caller's points, from a list or from a table with one column."""
    if not isinstance(points, list | tuple | range):
        points = np.asarray(points)
        if points.ndim == 0 or points.shape[1:] not in ((), (1,)):
            raise InputError(f"{label} must have one value per point, not shape {points.shape}")
        points = points.ravel().tolist()
    if not points:
        raise InputError(f"{label} is empty")
    return [p[0] if isinstance(p, list) and len(p) == 1 else p for p in points]
