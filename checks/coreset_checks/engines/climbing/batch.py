"""Many instances of one size, in floating point. The last axis of each array runs over them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MAX_DENOMINATOR = 10**6


class TooLarge(Exception):
    """Instances of this size have too many centers to be scored."""


@dataclass(frozen=True)
class Batch:
    """`points[a]` describes point a, in its geometry's way, and `weights[s, a]` weighs it in set s.

    The regions come after the sets. `picks` chooses a center for each `Center` argument, and is
    read only where there are too many combinations to try them all.
    """

    points: Array
    weights: Array
    parameters: Array
    picks: Array

    def __len__(self) -> int:
        return int(self.points.shape[-1])

    @property
    def size(self) -> int:
        """The number of points in each instance."""
        return len(self.points)

    @property
    def arrays(self) -> tuple[Array, ...]:
        return self.points, self.weights, self.parameters, self.picks

    def take(self, chosen: Array | list[int]) -> Batch:
        """The instances with these numbers."""
        return Batch(*(np.take(array, chosen, axis=-1) for array in self.arrays))

    def repeated(self, times: int) -> Batch:
        """Each instance so many times in a row."""
        return self.take(np.repeat(np.arange(len(self)), times))

    def at(self, points: Array) -> Batch:
        """The same sets on other points."""
        return replace(self, points=points)


def joined(batches: list[Batch]) -> Batch:
    """The instances of all these batches."""
    columns = zip(*(batch.arrays for batch in batches), strict=True)
    return Batch(*(np.concatenate(arrays, axis=-1) for arrays in columns))


def exact(values: Array) -> tuple[Fraction, ...]:
    """The simple fractions that these floats stand for."""
    return tuple(Fraction(float(value)).limit_denominator(MAX_DENOMINATOR) for value in values)
