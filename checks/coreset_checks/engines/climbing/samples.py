"""Every sample of a few draws, as the number of times that each point is drawn."""

from __future__ import annotations

import functools
import itertools
import math

import numpy as np

from coreset_checks.engines.climbing.batch import Array

MAX_SAMPLES = 130
MAX_DRAWS = 40


def every_sample(size: int, draws: Array) -> tuple[Array, Array]:
    """The counts (point, sample, instance), and in how many orders each sample can be drawn.

    An instance with fewer samples than another is filled up with samples that have no order.
    One with too many has none at all.
    """
    tables = {
        int(m): _samples(size, int(m))
        for m in np.unique(draws)
        if 1 <= m <= MAX_DRAWS and math.comb(size + int(m) - 1, int(m)) <= MAX_SAMPLES
    }
    most = max((len(orders) for _, orders in tables.values()), default=1)
    counts, orders = np.ones((size, most, len(draws))), np.zeros((most, len(draws)))
    for m, (rows, ways) in tables.items():
        counts[:, : len(ways), draws == m] = rows[..., None]
        orders[: len(ways), draws == m] = ways[:, None]
    return counts, orders


@functools.cache
def _samples(size: int, draws: int) -> tuple[Array, Array]:
    samples = itertools.combinations_with_replacement(range(size), draws)
    rows = [[sample.count(point) for point in range(size)] for sample in samples]
    orders = [math.factorial(draws) / math.prod(map(math.factorial, row)) for row in rows]
    return np.array(rows).T, np.array(orders)
