"""The baseline: a uniform sample of each class."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, generator_for, require_size
from stable_coresets.core.sample import Sample
from stable_coresets.fair.errors.sets import as_set, class_weights
from stable_coresets.fair.inputs import as_grouped


@dataclass(frozen=True, eq=False)
class FairSample(Sample):
    """Rows of the data with their 0/1 `groups`. Each class keeps its total weight."""

    groups: Array

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FairSample) and not np.array_equal(self.groups, other.groups):
            return False
        return super().__eq__(other)


def fair_uniform_sample(
    X: Any, groups: Any, size: int, seed: Seed = 0, *, weights: Any = None
) -> FairSample:
    """`size` different rows of positive weight (at most all), drawn uniformly from each class.

    Each class gets one row, and the rest in proportion to its number of rows. The weights of the
    drawn rows are scaled so that the class keeps its total.
    """
    given, generator = as_grouped(X, groups, weights), generator_for(seed)
    data = as_set(given.points, given.groups, given.weights)
    counts = np.bincount(data.classes)
    if require_size(size) < len(counts):
        raise InputError(f"a size of {size} is too small for a row from {len(counts)} classes")
    taken = _apportion(counts, min(size, len(data.points)))
    members = np.split(np.argsort(data.classes, kind="stable"), counts.cumsum()[:-1])
    drawn = [generator.choice(*each, replace=False) for each in zip(members, taken, strict=True)]
    rows = np.concatenate(drawn)
    classes, masses = data.classes[rows], data.weights[rows]
    scales = class_weights(data) / np.bincount(classes, masses)
    indices = np.flatnonzero(given.weights)[rows]
    return FairSample(indices, data.points[rows], masses * scales[classes], data.groups[rows])


def _apportion(counts: Array, size: int) -> Array:
    """How many rows each class gets: one, and a share of the rest by largest remainders."""
    spare = size - len(counts)
    whole, remainders = np.divmod((counts - 1) * spare, max(1, (counts - 1).sum()))
    whole[np.argsort(-remainders, kind="stable")[: spare - whole.sum()]] += 1
    return np.asarray(whole + 1)
