"""Seeds, and row numbers at random."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.parameters import whole_number

MAX_SIZE = 500_000_000

Seed: TypeAlias = int | np.random.Generator | None
"""An integer repeats a result, a generator is drawn from, and None is new on every call."""


def draw(n: int, size: int, seed: Seed, replace: bool, weights: Array | None) -> Array:
    """`size` of the numbers below n, uniformly or in proportion to `weights`."""
    if not replace and size > n:
        raise InputError(f"cannot draw {size} of {n} rows without replacement")
    if not replace and weights is not None:
        # Successive draws under-represent heavy rows, so equal weights would bias every cost.
        raise InputError("weighted data can only be sampled with replacement")
    chances = None if weights is None else weights / weights.sum()
    return generator_for(seed).choice(n, size, replace=replace, p=chances)


def spaced_draws(masses: Array, size: int, rng: np.random.Generator) -> Array:
    """One row from each of `size` equal slices of the total mass."""
    ends = masses.cumsum()
    marks = (np.arange(size) + rng.random(size)) * (ends[-1] / size)
    return np.asarray(ends.searchsorted(np.minimum(marks, np.nextafter(ends[-1], 0)), "right"))


def generator_for(seed: Seed) -> np.random.Generator:
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(
            f"the seed must be a non-negative integer, a NumPy Generator or None, not {seed!r:.40}"
        )
    return np.random.default_rng(seed)


def fixed_seed(seed: Seed) -> int:
    """An integer, for a random object that must make the same draws each time that it is used."""
    generator = generator_for(seed)
    if seed is None or isinstance(seed, np.random.Generator):
        return int(generator.integers(2**63))
    return int(seed)


def require_size(size: object) -> int:
    return whole_number(size, "the sample size", most=MAX_SIZE)
