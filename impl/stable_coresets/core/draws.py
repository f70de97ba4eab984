"""Row numbers at random."""

from __future__ import annotations

from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.parameters import whole_number

MAX_SIZE = 500_000_000


def draw(n: int, size: int, seed: Any, replace: bool, weights: Array | None) -> Array:
    """`size` of the numbers below n, uniformly or in proportion to `weights`."""
    if not replace and size > n:
        raise InputError(f"cannot draw {size} of {n} rows without replacement")
    if not replace and weights is not None:
        # Successive draws under-represent heavy rows, so equal weights would bias every cost.
        raise InputError("weighted data can only be sampled with replacement")
    chances = None if weights is None else weights / weights.sum()
    return generator_for(seed).choice(n, size, replace=replace, p=chances)


def generator_for(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError) as error:
        raise InputError(f"the seed must be a non-negative integer, not {seed!r}") from error


def require_size(size: object) -> int:
    return whole_number(size, "the sample size", most=MAX_SIZE)
