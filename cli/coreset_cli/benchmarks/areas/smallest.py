"""The search for the smallest coreset: how its time grows with the number of rows."""

from __future__ import annotations

from functools import partial

import numpy as np

import stable_coresets as sc
from coreset_cli.benchmarks.measurement import Benchmark, Workload


def _race(n: int) -> Workload:
    P = np.random.default_rng(0).gamma(2, size=(n, 11))
    search = partial(sc.smallest_coreset, P, eps=0.01, eta=0.05)
    return Workload(search, partial(np.median, P, axis=0), P.nbytes)


_WORK = "smallest coreset, 1M×11"
BENCHMARKS = [
    Benchmark("smallest-growth", _WORK, "np.median", None, _race, size=10**6, most_growth=10)
]
