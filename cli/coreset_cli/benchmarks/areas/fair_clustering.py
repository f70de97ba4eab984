"""Fair clustering through a coreset, beside the same solver on all rows. Both assign every row."""

from __future__ import annotations

from functools import partial

import numpy as np

import stable_coresets as sc
from coreset_cli.benchmarks.measurement import Benchmark, Race
from stable_coresets.core.arrays import Array

_N = 48_842


def census(n: int = _N) -> tuple[Array, Array]:
    """Six skewed columns of unlike scales, which depend on two attributes of 2 and 7 values."""
    rng = np.random.default_rng(3)
    first = rng.choice(2, n, p=[1 / 3, 2 / 3])
    second = rng.choice(7, n, p=[0.45, 0.33, 0.14, 0.035, 0.03, 0.013, 0.002])
    shifts = rng.normal(0, 0.15, (2, 6))[first] + rng.normal(0, 0.15, (7, 6))[second]
    points = np.exp(shifts + rng.normal(0, 0.5, (n, 6))) * [40, 2e5, 10, 1e4, 1e3, 40]
    return points.round(), np.hstack([np.eye(2)[first], np.eye(7)[second]])


def _race(z: int, n: int) -> Race:
    X, groups = census(n)
    solve = partial(sc.fair_clustering, X, groups, 3, z=z)
    return Race(solve, partial(solve, size=n), X.nbytes)


BENCHMARKS = [
    Benchmark(
        f"fair-{name}",
        f"fair k-{name}, k = 3, 14 classes, 48,842×6",
        "the same solver on all rows",
        1 / 20,
        partial(_race, z),
        size=_N,
    )
    for z, name in ((1, "median"), (2, "means"))
]
