"""The signs of sums of square roots, worked by hand."""

from coreset_theory import Cases, claim
from coreset_theory.evaluation.root_sums import root_sum_sign

_WORKED = [
    ([(1, 2), (1, 8), (-1, 18)], 0),
    ([(1, 2), (1, 3), (-1, 10)], -1),
    ([(1, 10**60 + 1), (-1, 10**60)], 1),
]


@claim(
    id="sanity-root-sums",
    source="The comparison of Euclidean costs",
    expect="holds-in-scope",
    over=Cases("a tie, a loss and a narrow win", lambda: _WORKED),
)
def sanity_root_sums(terms: list[tuple[int, int]], sign: int) -> bool:
    """√2 + √8 = √18, √2 + √3 < √10 and √(10⁶⁰ + 1) > 10³⁰."""
    return root_sum_sign(terms) == sign
