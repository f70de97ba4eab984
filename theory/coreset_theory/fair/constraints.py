"""Assignment constraints: under the k×l matrix F, cluster i holds exactly F[i][j] of group j."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from coreset_theory.errors import InputError
from coreset_theory.evaluation.simplex import minimize, whole
from coreset_theory.evaluation.transport import transport
from coreset_theory.fair.groups import FairSet, as_rows

Quotas = tuple[tuple[Fraction, ...], ...]
Plan = tuple[list[int], int]


def as_quotas(quotas: Iterable[Any], X: FairSet) -> Quotas:
    """F in exact numbers. With one group it may be a vector."""
    F = as_rows(quotas, "quotas")
    if len(F[0]) < (count := len(X.group_weights)):
        raise InputError(f"quotas need a column for each of the {count} groups")
    if min(map(min, F)) < 0:
        raise InputError("quotas must not be negative")
    return F


def quotas_of(X: FairSet, labels: Sequence[int], k: int) -> Quotas:
    """The constraint that is met by sending point p, whole, to cluster labels[p]."""
    if len(labels) != len(X) or not all(0 <= i < k for i in labels):
        raise InputError(f"each of the {len(X)} points needs a label from 0 to {k - 1}")
    count = len(X.group_weights)
    F = [[Fraction(0)] * count for _ in range(k)]
    for i, (_, groups, weight) in zip(labels, X.rows(), strict=True):
        for j in groups:
            F[i][j] += weight
    return tuple(map(tuple, F))


def constraints(X: FairSet, k: int) -> Iterator[Quotas]:
    """Every F of whole numbers that X can meet, if its points may be split."""
    if k < 1 or any(total.denominator != 1 for total in X.group_weights):
        raise InputError("constraints are listed only for k ≥ 1 and groups of whole weight")
    for columns in itertools.product(*(_splits(int(total), k) for total in X.group_weights)):
        F = tuple(zip(*columns, strict=True))
        if X.disjoint or is_feasible(X, F):
            yield F


def is_feasible(X: FairSet, quotas: Iterable[Any]) -> bool:
    """Whether some assignment, which may split points, meets the constraint."""
    F = as_quotas(quotas, X)
    return cheapest_plan(X, F, [[0] * len(F)] * len(X)) is not None


def cheapest_plan(X: FairSet, F: Quotas, costs: Sequence[Sequence[int]]) -> Plan | None:
    """What each point in turn sends to each cluster, and the denominator; None if F is not met."""
    n, k, groups = len(X), len(F), range(len(F[0]))
    totals, scale = whole([*X.weights, *(row[j] for j in groups for row in F)])
    members = [[p for p in range(n) if j in X.groups[p]] for j in groups]
    demands = [totals[n + j * k : n + (j + 1) * k] for j in groups]
    if any(sum(totals[p] for p in members[j]) != sum(demands[j]) for j in groups):
        return None
    if X.disjoint:
        sent: dict[int, list[int]] = {}
        for group, demand in zip(members, demands, strict=True):
            flow = transport([costs[p] for p in group], [totals[p] for p in group], demand)
            sent.update(zip(group, flow, strict=True))
        return [amount for p in range(n) for amount in sent[p]], scale
    cells = list(itertools.product(range(n), range(k)))
    rows = [[int(p == point) for p, _ in cells] for point in range(n)]
    for j, cluster in itertools.product(groups, range(k)):
        rows.append([int(i == cluster and j in X.groups[p]) for p, i in cells])
    x = minimize([costs[p][i] for p, i in cells], rows, totals)
    return None if x is None else whole([amount / scale for amount in x])


def _splits(total: int, k: int) -> Iterator[tuple[Fraction, ...]]:
    for cuts in itertools.combinations_with_replacement(range(total + 1), k - 1):
        yield tuple(Fraction(b - a) for a, b in itertools.pairwise((0, *cuts, total)))
