"""The fair cost and its constraints, against every assignment."""

import itertools
from collections import defaultdict

from coreset_theory import Cases, claim, fair

Whole = tuple[int, ...]

_POINTS = (0, 1, 4, 9)
_GROUPS = [({0}, {0}, {0}, {0}), ({0}, {1}, {0}, {1}), ({0}, {0, 1}, {1}, {0, 1})]


@claim(
    id="sanity-fair-cost",
    source="The definition of the fair cost",
    expect="holds-in-scope",
    over=Cases(
        "{0, 1, 4, 9} in one group or two, which may overlap; 2 or 3 centers; both objectives",
        lambda: itertools.product(_GROUPS, [(3, 1), (8, -1, 2)], (1, 2)),
    ),
)
def sanity_fair_cost(groups: tuple[set[int], ...], C: Whole, z: int) -> bool:
    """Here splitting gains nothing: the whole constraints that can be met are those of the
    assignments, and the fair cost of each is that of its cheapest assignment.
    """
    X, k = fair.fair_set(_POINTS, groups), len(C)
    columns = sorted(set().union(*groups))
    costs = defaultdict(list)
    for labels in itertools.product(range(k), repeat=len(_POINTS)):
        members = [(i, j) for i, own in zip(labels, groups, strict=True) for j in own]
        F = tuple(tuple(members.count((i, j)) for j in columns) for i in range(k))
        if fair.quotas_of(X, labels, k) != F:
            return False
        costs[F].append(sum(abs(x - C[i]) ** z for x, i in zip(_POINTS, labels, strict=True)))
    crowded = max(costs, key=lambda F: len(costs[F]))
    return (
        set(fair.constraints(X, k)) == set(costs)
        and all(fair.fair_cost(X, F, C, z).exact == min(costs[F]) for F in costs)
        and fair.integral_cost(X, crowded, C, z).exact == min(costs[crowded])
    )
