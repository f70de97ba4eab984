"""Euclidean distances, which are bracketed."""

import itertools
from fractions import Fraction

from coreset_theory import Cases, claim, fair
from coreset_theory.fair.cost import squared_distance


@claim(
    id="sanity-fair-roots",
    source="The definition of the fair cost",
    expect="holds-in-scope",
    over=Cases(
        "a point of weight 1/2 at (1, 2), and centers in {−2, 1/3, 4}²",
        lambda: itertools.product(map(Fraction, ("-2", "1/3", "4")), repeat=2),
    ),
)
def sanity_fair_roots(x: Fraction, y: Fraction) -> bool:
    """The bracket of a cost holds its true value, and is at most 10⁻³⁰ wide."""
    half, square = Fraction(1, 2), (x - 1) ** 2 + (y - 2) ** 2
    X = fair.fair_set([(1, 2)], weights=[half])
    cost = fair.fair_cost(X, [half], [(x, y)])
    return (
        squared_distance(X.points[0], (x, y)) == square
        and fair.fair_cost(X, [half], [(x, y)], z=2).exact == square / 2
        and cost.low**2 <= square / 4 <= cost.high**2
        and cost.high - cost.low <= Fraction(1, 10**30)
    )
