"""The baseline: a uniform sample of each class."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, generator_for, require_size
from stable_coresets.fair.errors.sets import as_set
from stable_coresets.fair.inputs import Grouped


def fair_uniform_sample(X: Any, groups: Any, size: int, seed: Seed = 0) -> Grouped:
    """`size` different rows (at most all), as `.points`, `.groups` and `.weights`.

    Each class gets one row, and the rest in proportion. It keeps its total weight.
    """
    data, generator = as_set(X, groups, None), generator_for(seed)
    counts = np.bincount(data.classes)
    if require_size(size) < len(counts):
        raise InputError(f"a size of {size} is too small for a row from {len(counts)} classes")
    taken = _apportion(counts, min(size, len(data.points)))
    members = np.split(np.argsort(data.classes, kind="stable"), counts.cumsum()[:-1])
    drawn = [generator.choice(*each, replace=False) for each in zip(members, taken, strict=True)]
    rows = np.concatenate(drawn)
    classes = data.classes[rows]
    return Grouped(data.points[rows], (counts / taken)[classes], classes, data.memberships)


def _apportion(counts: Array, size: int) -> Array:
    """By largest remainders."""
    spare = size - len(counts)
    whole, remainders = np.divmod((counts - 1) * spare, max(1, (counts - 1).sum()))
    whole[np.argsort(-remainders, kind="stable")[: spare - whole.sum()]] += 1
    return np.asarray(whole + 1)
