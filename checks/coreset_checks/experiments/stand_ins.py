"""Generated data with the shapes of the paper's Table 1. They are not the paper's data."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from stable_coresets.core.arrays import Array

_READS_PER_GENE = 0.017
_CELL_TYPES = 8
_TASTES = 3


def trips(n: int, d: int, generator: np.random.Generator) -> Array:
    """Log-normal amounts that grow with a trip's length; every third column is a small count."""
    length = generator.standard_normal(n)
    table = np.empty((n, d))
    for column in range(d):
        amount = np.exp(0.7 * length + 0.5 * generator.standard_normal(n))
        table[:, column] = amount.round() if column % 3 == 2 else (column + 1) * amount
    return table


def posts(n: int, d: int, generator: np.random.Generator) -> Array:
    """A time in seconds, uniform over a week, and places around 200 towns of Zipf sizes."""
    sizes = 1 / np.arange(1, 201)
    towns = generator.uniform(-90, 90, (len(sizes), d - 1))
    places = generator.choice(towns, n, p=sizes / sizes.sum()) + generator.normal(size=(n, d - 1))
    return np.column_stack([generator.integers(7 * 86_400, size=n), places])


def cells(n: int, d: int, generator: np.random.Generator) -> Any:
    """Sparse counts: cells of eight types and log-normal depths, over genes of log-normal rates."""
    rates = generator.lognormal(0, 2.5, d)
    blocks = []
    for members in np.array_split(np.arange(n), min(n, _CELL_TYPES)):
        own = rates * generator.lognormal(0, 0.7, d)
        depths = generator.lognormal(0, 0.5, len(members)) * max(_READS_PER_GENE * d, 10)
        rows = np.repeat(members, generator.poisson(depths))
        blocks.append([rows, generator.choice(d, len(rows), p=own / own.sum())])
    rows, genes = np.concatenate(blocks, axis=1).astype(np.int32)
    return csr_array((np.ones(len(rows)), (rows, genes)), shape=(n, d))


def rankings(n: int, d: int, generator: np.random.Generator) -> Array:
    """Items sorted by a shared quality, one of three tastes, and each voter's own noise."""
    tastes = generator.normal(size=d) + generator.normal(0, 0.5, (_TASTES, d))
    scores = generator.choice(tastes, n) + generator.normal(0, 1.5, (n, d))
    return np.argsort(-scores, axis=1).astype(np.int16)


def census(n: int, generator: np.random.Generator) -> tuple[Array, Array]:
    """Six columns, of which one is wide and two are mostly zero; and groups of 2 and of 7."""
    sex = generator.choice(2, n, p=[2 / 3, 1 / 3])
    status = generator.choice(7, n, p=[0.45, 0.33, 0.14, 0.035, 0.03, 0.014, 0.001])
    columns = [
        17 + generator.gamma(2 + status % 3, 7),
        generator.gamma(3.3, 60_000 - 5_000 * sex),
        generator.binomial(16, 0.63, n),
        _mostly_zero(generator.lognormal(8.8, 1, n), 0.1 - 0.04 * sex, generator),
        _mostly_zero(generator.normal(1_900, 350, n), 0.05, generator),
        generator.normal(42 - 6 * sex, 12).clip(1, 99),
    ]
    return np.column_stack(columns).round(), np.hstack([np.eye(2)[sex], np.eye(7)[status]])


def _mostly_zero(values: Array, chance: Array | float, generator: np.random.Generator) -> Array:
    """Each value is kept with this chance, and is otherwise 0."""
    return np.where(generator.random(len(values)) < chance, values, 0)
