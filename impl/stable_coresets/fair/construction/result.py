"""A fair coreset with its proved error, and the union of several."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.fair.inputs import Names, in_order_of


@dataclass(frozen=True, eq=False)
class FairCoreset:
    """Weighted points and their 0/1 groups. Each class keeps its weight.

    For up to `k` centers and any quotas, K^(1/z) is within `movement` of the data's, and the
    data's K is at least `optimum_lower_bound`. Columns and groups keep the data's names.
    """

    points: Array
    weights: Array
    groups: Array
    k: int
    z: int
    movement: float
    optimum_lower_bound: float
    columns: Names = None
    group_names: Names = None

    @property
    def bound(self) -> float:
        """No centers and quotas give a larger |K(S)/K(X) − 1|. Infinite if nothing is proved."""
        if self.movement == 0:
            return 0.0
        if self.optimum_lower_bound == 0:
            return math.inf
        ratio = float(self.movement / self.optimum_lower_bound ** (1 / self.z))
        return ratio if self.z == 1 else ratio * (2 + ratio)

    def __len__(self) -> int:
        return len(self.weights)


def allowed_movement(eps: float, optimum_lower_bound: float, z: int) -> float:
    """The movement at which the bound is `eps`."""
    ratio = eps if z == 1 else eps / (1 + math.sqrt(1 + eps))
    return float(ratio * optimum_lower_bound ** (1 / z))


def merge_fair_coresets(coresets: Iterable[FairCoreset]) -> FairCoreset:
    """A coreset of all the chunks, for the least k. Its bound is at most their largest."""
    parts = list(coresets) if isinstance(coresets, Iterable) else []
    if not parts or not all(isinstance(part, FairCoreset) for part in parts):
        raise InputError("coresets must be a list of one or more results of fair_coreset")
    for name, values in (
        ("z", {part.z for part in parts}),
        ("number of columns", {part.points.shape[1] for part in parts}),
        ("number of groups", {part.groups.shape[1] for part in parts}),
    ):
        if len(values) > 1:
            raise InputError(f"the coresets differ in their {name}: {sorted(values)}")
    columns = next((part.columns for part in parts if part.columns), None)
    names = next((part.group_names for part in parts if part.group_names), None)
    z, movements = parts[0].z, [part.movement for part in parts]
    return FairCoreset(
        np.vstack([in_order_of(columns, part.points, part.columns) for part in parts]),
        np.concatenate([part.weights for part in parts]),
        np.vstack([in_order_of(names, part.groups, part.group_names) for part in parts]),
        min(part.k for part in parts),
        z,
        math.fsum(movements) if z == 1 else math.hypot(*movements),
        math.fsum(part.optimum_lower_bound for part in parts),
        columns,
        names,
    )
