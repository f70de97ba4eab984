"""Sampling an array takes a time that does not depend on its length."""

from __future__ import annotations

from functools import partial

import numpy as np

import stable_coresets as sc
from coreset_cli.benchmarks.measurement import Benchmark, Workload
from stable_coresets.core.arrays import Array

_SAMPLES = 200


def _samples(P: Array, replace: bool, generator: np.random.Generator) -> None:
    """Fresh rows each time, so that the long array's do not stay in the cache."""
    for _ in range(_SAMPLES):
        sc.sample(P, 500, generator, replace)


def _lengths(replace: bool) -> Workload:
    generator = np.random.default_rng(0)
    long, short = generator.random((10**7, 4)), generator.random((10**3, 4))
    ours, baseline = (partial(_samples, P, replace, generator) for P in (long, short))
    return Workload(ours, baseline, long.nbytes)


_WORK, _BASELINE = f"{_SAMPLES} samples of 500 from 10⁷×4", "the same from 10³×4"
BENCHMARKS = [
    Benchmark("sample-array", _WORK, _BASELINE, 2, partial(_lengths, True)),
    Benchmark("sample-distinct", f"{_WORK}, no repeats", _BASELINE, 2, partial(_lengths, False)),
]
