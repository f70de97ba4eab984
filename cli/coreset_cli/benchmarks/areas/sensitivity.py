"""Sensitivity sampling of data as large as the paper's taxi trips."""

from __future__ import annotations

from functools import partial

import numpy as np

import stable_coresets as sc
from coreset_cli.benchmarks import inputs
from coreset_cli.benchmarks.measurement import Benchmark, Workload


def _race(rounds: int, n: int) -> Workload:
    P = inputs.skewed(n)
    ours = partial(sc.sensitivity_sample, P, 500, rounds, 0)
    return Workload(ours, lambda: np.median(P, axis=0), P.nbytes)


_N = 2_800_000
_WORK = "a sensitivity sample of 500 from 2.8M×11"
BENCHMARKS = [
    Benchmark("sensitivity-1", f"{_WORK}, one round", "np.median", 3, partial(_race, 1), size=_N),
    Benchmark("sensitivity-2", f"{_WORK}, two rounds", "np.median", 3, partial(_race, 2), size=_N),
]
