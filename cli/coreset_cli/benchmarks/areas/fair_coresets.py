"""Building a fair coreset, beside scikit-learn's k-means on the same rows."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

import stable_coresets as sc
from coreset_cli.benchmarks.measurement import Benchmark, Race
from stable_coresets.core.arrays import Array

_N, _K = 500_000, 3
_REQUESTS: dict[str, dict[str, Any]] = {"size": {"size": 500}, "eps": {"eps": 0.1}}


def census(n: int) -> tuple[Array, Array]:
    """Six skewed columns in unlike units, and two attributes of two and seven values."""
    rng = np.random.default_rng(0)
    first, second = rng.choice(2, n, p=[0.3, 0.7]), rng.choice(7, n, p=rng.dirichlet(np.ones(7)))
    X = rng.gamma(3 + second[:, None] / 2, size=(n, 6)) * [1000, 100, 30, 10, 3, 1]
    return X, np.hstack([np.eye(2, dtype=np.int8)[first], np.eye(7, dtype=np.int8)[second]])


def _beside_kmeans(z: int, request: dict[str, Any], n: int) -> Race:
    from sklearn.cluster import KMeans

    X, groups = census(n)
    ours = partial(sc.fair_coreset, X, groups, _K, z=z, **request)
    return Race(ours, partial(KMeans(_K, n_init=10, random_state=0).fit, X), X.nbytes)


BENCHMARKS = [
    Benchmark(
        f"fair-coreset-{objective}-{mode}",
        f"fair k-{objective} coreset, {mode} = {request[mode]}, {_N:,}×6",
        "KMeans(n_init=10)",
        None,
        partial(_beside_kmeans, z, request),
        "sklearn",
        size=_N,
        small_target=2,
        most_growth=12,  # Linear, with a fifth more for sorting and for the cache.
    )
    for z, objective in ((1, "median"), (2, "means"))
    for mode, request in _REQUESTS.items()
]
