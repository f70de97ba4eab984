"""A distance in each space, worked by hand."""

from fractions import Fraction
from typing import Any

from coreset_theory import Cases, Formula, claim, named
from coreset_theory.spaces import space_named

_WORKED = [
    ("l1", (1, 6), (4, 2), 7),
    ("l2", (1, 6), (4, 2), 5),
    ("l2", (1,), (4,), 3),
    ("linf", (1, 2), (4, 6), 4),
    ("hamming", (0, 1, 1, 0), (1, 1, 0, 1), 3),
    ("jaccard", (0, 1), (1, 2, 3), Fraction(3, 4)),
    ("kendall", (1, 2, 0, 3), (3, 1, 0, 2), 4),
    ("footrule", (1, 2, 0, 3), (3, 1, 0, 2), 6),
    ("breakpoint", (0, 1, 2, 3), (0, 2, 1, 3), 2),
    ("tree", 3, 6, 12),
]


@claim(
    id="sanity-distances",
    source="The definitions of the spaces",
    expect="holds-in-scope",
    over=Cases("one or two pairs of points in each space", lambda: _WORKED),
)
def sanity_distances(name: str, x: Any, y: Any, value: Fraction | int) -> Formula:
    """Each space's distance has the value that was worked by hand."""
    distance = space_named(name).distance
    assert distance
    return named("dist(x, y)", distance(x, y)) == named("by hand", value)
