"""The smallest stable coreset in ℓ1 that the search finds and the audit certifies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from coreset_theory.errors import InputError
from stable_coresets.auditing.auditor import Auditor
from stable_coresets.core.arrays import (
    Array,
    as_numbers,
    as_table,
    as_weights,
    column_names,
    is_sparse,
)
from stable_coresets.core.draws import Seed, generator_for
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.core.report import Center, Report
from stable_coresets.core.sample import Sample, points_and_weights
from stable_coresets.sampling.smallest.pool import Pool, distinct_rows
from stable_coresets.sampling.smallest.search import MAX_ROWS, Choice, Search
from stable_coresets.sampling.uniform import rows_at

_FASTER_DENSE = 50_000


@dataclass(frozen=True, eq=False)
class SmallestCoreset(Sample):
    """Distinct rows in the data's order, their positive weights, and the audit of exactly those."""

    report: Report


def smallest_coreset(
    P: Any, eps: Parameter, eta: Parameter, seed: Seed = 0, weights: Any = None
) -> SmallestCoreset:
    """Few weighted rows of P that are a stable (eps, eta) coreset in ℓ1, with proof.

    The guarantee is certain. The size is the least that a search found, which may not be the least
    there is. Weights sum to n, or to the data's total weight.
    """
    target = exact_parameter(eta, "eta")
    if target <= exact_parameter(eps, "eps"):
        raise InputError(f"eta must be larger than eps, but is {eta} beside {eps}")
    generator = generator_for(seed)
    P, weights = points_and_weights(P, weights)
    if column_names(P) is None and not isinstance(P, np.ndarray) and not is_sparse(P):
        P = as_numbers(P, "the data")
    table = as_table(P, "the data")
    auditor = Auditor(P, weights=weights)
    given = as_weights(weights, auditor.n, "weights")
    masses = np.ones(auditor.n) if given is None else given
    matrix = table.matrix.tocsr() if is_sparse(table.matrix) else table.matrix

    def judge(choice: Choice) -> tuple[Center, Center] | None:
        points = matrix[choice[0]]
        if is_sparse(points) and len(choice[0]) * auditor.d <= _FASTER_DENSE:
            points = points.toarray()
        bound = auditor.stable(points, eps, coreset_weights=choice[1], threshold=eta)
        return None if bound.upper <= target else bound.witness

    def choices() -> Iterator[Choice]:
        with threadpool_limits(1, "blas"):  # Threads make these small products slower.
            found = Search(Pool(table, masses, generator), judge).run()
        yield from found
        yield from (c for c in _towards_all_rows(matrix, masses, generator) if judge(c) is None)

    for rows, shares in choices():
        order = rows.argsort()
        rows, scaled = rows[order], shares[order] * (masses.sum() / shares.sum())
        points = rows_at(P, rows)
        report = auditor.audit(points, eps, coreset_weights=scaled)
        if report.stable.upper <= target:
            return SmallestCoreset(rows, points, scaled, report)
    raise InputError("eta is too close to eps: the audit cannot certify even all the rows")


def _towards_all_rows(
    matrix: Any, masses: Array, generator: np.random.Generator
) -> Iterator[Choice]:
    """Ever larger systematic samples of the distinct rows, and at last all of them."""
    rows, masses = distinct_rows(matrix, np.flatnonzero(masses), masses)
    cumulative = np.cumsum(masses / masses.sum())
    size = MAX_ROWS
    while size < len(rows):
        places = cumulative[:-1].searchsorted((np.arange(size) + generator.random()) / size)
        drawn, counts = np.unique(places, return_counts=True)
        yield rows[drawn], counts.astype(float)
        size += size // 4
    yield rows, masses
