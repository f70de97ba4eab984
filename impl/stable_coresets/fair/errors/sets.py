"""The data and a coreset as the tests take them, and the witness of an error between the two."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.fair.construction.result import FairCoreset
from stable_coresets.fair.inputs import Grouped, as_grouped, in_order_of

_SAME_WEIGHT = 1e-9


@dataclass(frozen=True)
class FairWitness:
    """Centers and quotas, with the fair cost of the data and of the coreset under them."""

    centers: Array
    quotas: Array
    data_cost: float
    coreset_cost: float

    @property
    def error(self) -> float:
        if self.data_cost == 0:
            return math.inf if self.coreset_cost else 0.0
        return abs(self.coreset_cost / self.data_cost - 1)


@dataclass(frozen=True)
class ErrorLowerBound:
    """The worst of `trials` tries. The coreset's true error may be larger."""

    witness: FairWitness
    trials: int

    @property
    def error(self) -> float:
        """A lower bound on the largest |K(S)/K(X) − 1| over all centers and quotas."""
        return self.witness.error

    def __str__(self) -> str:
        return f"error at least {self.error:.3%} (a lower bound, from {self.trials:,} trials)"


def as_set(points: Any, groups: Any, weights: Any, like: Grouped | None = None) -> Grouped:
    """Checked and grouped points. Rows of weight zero change no cost, and are left out."""
    given = as_grouped(points, groups, weights, like)
    kept = given.weights > 0
    rest = as_grouped(given.points[kept], given.groups[kept], given.weights[kept])
    return replace(rest, columns=given.columns, group_names=given.group_names)


def class_weights(points: Grouped) -> Array:
    return np.bincount(points.classes, points.weights)


def as_coreset_of(data: Grouped, coreset: Any) -> Grouped:
    """Each class must keep its weight, so that whatever quotas one set meets, the other does."""
    if not all(hasattr(coreset, name) for name in ("points", "groups", "weights")):
        raise InputError("a fair coreset must have .points, .groups and .weights")
    points, groups = coreset.points, coreset.groups
    if isinstance(coreset, FairCoreset):
        points = in_order_of(data.columns, points, coreset.columns)
        groups = in_order_of(data.group_names, groups, coreset.group_names)
    own = as_set(points, groups, coreset.weights, data)
    if own.points.shape[1] != data.points.shape[1]:
        raise InputError("the coreset and the data have different numbers of columns")
    if not np.array_equal(own.memberships, data.memberships):
        raise InputError("the coreset and the data have different classes")
    if not np.allclose(class_weights(own), class_weights(data), rtol=_SAME_WEIGHT, atol=0):
        raise InputError("a class has one total weight in the coreset and another in the data")
    return own
