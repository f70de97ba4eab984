"""The condition on a fair coreset, worked by hand."""

from fractions import Fraction

from coreset_theory import Cases, claim, fair
from coreset_theory.statements.sanity.boundary import STEP

_WORKED = [
    ((2, 2), [(-1,), (1,)], 1, Fraction(1, 2)),
    ((0, 4), [(1,)], 1, Fraction(0)),
    ((2, 2), [(1, 3)], 1, Fraction(1, 2)),
    ((2, 2), [(-1, 5)], 1, Fraction(2)),
    ((2, 2), [(-1,)], 2, Fraction(4, 13)),
]


@claim(
    id="sanity-fair-coreset",
    source="The definition of a fair coreset",
    expect="holds-in-scope",
    over=Cases("coresets that cost too little, too much or the same", lambda: _WORKED),
)
def sanity_fair_coreset(
    points: tuple[int, ...], center_sets: list[tuple[int, ...]], z: int, error: Fraction
) -> bool:
    """The least ε of a fair coreset of {0, 4} is the one worked by hand. Points outside its group
    are no coreset.
    """
    X, S = fair.fair_set([0, 4]), fair.fair_set(points)
    strangers = fair.fair_set(points, groups=[set(), set()])
    return (
        fair.is_fair_coreset(X, S, error, center_sets, z)
        and not (error and fair.is_fair_coreset(X, S, error - STEP, center_sets, z))
        and not fair.is_fair_coreset(X, strangers, error, center_sets, z)
    )
