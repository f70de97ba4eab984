"""Cost and opt, worked by hand."""

from fractions import Fraction

from coreset_theory import Cases, claim
from coreset_theory.definitions.cost import cost, opt
from coreset_theory.logic.formulas import Value

_P = [(0, Fraction(1, 2)), (2, Fraction(1, 4)), (8, Fraction(1, 4))]
_WORKED = [
    ((0,), 1, Fraction(5, 2)),
    ((0,), 2, Fraction(17)),
    ((0, 8), 1, Fraction(1, 2)),
    ((1, 5), 3, Fraction(15, 2)),
]


@claim(
    id="sanity-cost",
    source="The definitions of cost and opt",
    expect="holds-in-scope",
    over=Cases("1 or 2 centers, and powers 1 to 3", lambda: _WORKED),
)
def sanity_cost(centers: tuple[int, ...], power: int, value: Fraction) -> bool:
    """The costs of {0, 0, 2, 8} are those worked by hand, and its opt is 5/2."""

    def dist(a: int, b: int) -> Value:
        return Fraction(abs(a - b))

    best = opt((8, 1, 5), lambda center: cost([center], _P, dist))
    return bool(cost(centers, _P, dist, power) == value) and bool(best == Fraction(5, 2))
