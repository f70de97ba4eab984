"""The notions of coreset, on finite metrics."""

import itertools
from fractions import Fraction

from coreset_theory import Cases, claim, finite_pair, rcda, stable, strong, weak
from coreset_theory.statements.sanity.boundary import begins_at

Weights = tuple[int, ...]

_SITES = (0, 2, 3, 7)
_DISTANCES = [[abs(a - b) for b in _SITES] for a in _SITES]
_DATA = [(1, 1, 0, 1), (5, 1, 0, 2), (2, 2, 0, 5)]
_CORESETS = [(1, 0, 0, 0), (1, 1, 0, 0), (1, 0, 0, 1), (1, 3, 0, 1), (4, 1, 0, 5), (4, 1, 0, 3)]


def _costs(weights: Weights) -> list[Fraction]:
    totals = (sum(w * gap for w, gap in zip(weights, row, strict=True)) for row in _DISTANCES)
    return [Fraction(total, sum(weights)) for total in totals]


@claim(
    id="sanity-coresets",
    source="The definitions of strong, weak, stable and RCDA",
    expect="holds-in-scope",
    over=Cases(
        "3 sets and 6 coresets in the metric {0, 2, 3, 7}; ε = 1/4",
        lambda: itertools.product(_DATA, _CORESETS),
    ),
)
def sanity_coresets(P: Weights, Q: Weights) -> bool:
    """Strong, weak, stable and RCDA each begin to hold at the error that a table of costs gives."""
    F, G, eps = _costs(P), _costs(Q), Fraction(1, 4)
    centers, mu = range(len(F)), F.index(min(F))
    i = finite_pair(_DISTANCES, P, Q, median=mu)
    strong_error = max(abs(G[x] / F[x] - 1) for x in centers)
    weak_ratio = max(F[x] / F[mu] for x in centers if G[x] <= (1 + eps) * min(G))
    stable_ratio = max(F[x] / F[y] for x in centers for y in centers if G[x] <= (1 + eps) * G[y])
    rcda_error = max(abs(F[x] - F[mu] - G[x] + G[mu]) / F[x] for x in centers)
    return (
        begins_at(strong_error, lambda error: strong(i, error))
        and begins_at(weak_ratio - 1, lambda eta: weak(i, eps, eta))
        and begins_at(stable_ratio - 1, lambda eta: stable(i, eps, eta))
        and begins_at(rcda_error, lambda error: rcda(i, error))
    )
