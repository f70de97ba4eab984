"""Fair clustering through a coreset, beside the same solver on all rows. Both assign every row."""

from __future__ import annotations

from functools import partial

import stable_coresets as sc
from coreset_cli.benchmarks.inputs import lognormal_groups
from coreset_cli.benchmarks.measurement import Benchmark, Workload

_N = 48_842


def _race(z: int, n: int) -> Workload:
    X, groups = lognormal_groups(n)
    solve = partial(sc.fair_clustering, X, groups, 3, z=z)
    return Workload(solve, partial(solve, size=n), X.nbytes)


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
