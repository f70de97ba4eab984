"""Rank aggregation, against plain NumPy, HiGHS with every triangle, and other packages."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import stable_coresets as sc
from coreset_cli.benchmarks import inputs
from coreset_cli.benchmarks.measurement import Benchmark, Workload
from coreset_cli.benchmarks.peers import rankings as peers
from stable_coresets.core.arrays import Array

_VOTERS = 234_000


def _large(method: str, baseline: Callable[[Array], peers.Work], n: int = _VOTERS) -> Workload:
    P = inputs.rankings(n)
    ours = sc.pairwise_matrix if method == "pairwise" else partial(sc.aggregate, method=method)
    return Workload(lambda: ours(P), baseline(P), P.nbytes, 10**9)


def _kemeny(items: int, baseline: Callable[[Array], peers.Work]) -> Workload:
    P = inputs.rankings(101, items, noise=1)

    def ours() -> None:
        if not sc.aggregate(P).optimal:
            raise RuntimeError("the time ran out before the optimum was proved")

    return Workload(ours, baseline(P))


def _large_rows(method: str) -> list[Benchmark]:
    """A slow peer gets one row in `share`, and its time is taken to grow with the rows."""
    is_chain, share = method.startswith("mc"), {"pairwise": 1, "borda": 10}.get(method, 100)
    peer, run = ("pyflagr", peers.by_pyflagr) if is_chain else ("ranky", peers.by_ranky)
    work = f"{method}, {_VOTERS:,}×50"
    return [
        Benchmark(
            f"{method}-numpy",
            work,
            "plain NumPy",
            2,
            lambda n: _large(method, lambda P: partial(peers.plain, P, method), n),
            size=_VOTERS,
        ),
        Benchmark(
            f"{method}-{peer}",
            work,
            f"{peer} on {_VOTERS // share:,} rows",
            share / 10,
            lambda: _large(method, lambda P: run(P[::share], method)),
            peer,
        ),
    ]


def _kemeny_rows(items: int) -> list[Benchmark]:
    work = f"exact Kemeny, 101×{items}"
    return [
        Benchmark(
            f"kemeny-{items}-highs",
            work,
            "HiGHS with all triangles",
            1 / 2,
            lambda: _kemeny(items, lambda P: partial(peers.all_triangles, P)),
        ),
        Benchmark(
            f"kemeny-{items}-corankco",
            work,
            f"corankco, its CBC stopped at {peers.CBC_SECONDS} s",
            1 / 50,
            lambda: _kemeny(items, peers.by_corankco),
            "corankco",
        ),
    ]


BENCHMARKS = [
    *(
        row
        for each in ("borda", "pairwise", "mc1", "mc2", "mc3", "mc4")
        for row in _large_rows(each)
    ),
    *(row for items in (16, 30) for row in _kemeny_rows(items)),
    _kemeny_rows(50)[0],  # corankco only runs into its time limit here.
]
