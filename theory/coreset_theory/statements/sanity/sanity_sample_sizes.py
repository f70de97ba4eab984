"""The sample sizes, against the tail bounds that they invert."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

from coreset_theory import Cases, claim
from coreset_theory.definitions import sample_sizes


def _is_least(m: int, failure: Callable[[int], float], allowed: Fraction) -> bool:
    return failure(m) <= allowed < failure(m - 1)


@claim(
    id="sanity-sample-sizes",
    source="The sample sizes behind the paper's O(·)",
    expect="holds-in-scope",
    over=Cases(
        "d = 1, 7 or 100; ε = 1/5 or 1/10; C = 1 or 30; in floating point",
        lambda: itertools.product((1, 7, 100), (Fraction(1, 5), Fraction(1, 10)), (1, 30)),
    ),
)
def sanity_sample_sizes(d: int, eps: Fraction, C: int) -> bool:
    """Each sample size is the least at which the tail bounds of its proof are small enough: that
    of Dvoretzky, Kiefer and Wolfowitz on each of d axes, and Hoeffding's for the median's cost.
    """

    def on_axes(m: int, deviation: Fraction) -> float:
        return 2 * d * math.exp(-2 * m * deviation**2)

    def either_half(m: int) -> float:
        at_median = 2 * math.exp(-2 * m * (eps / 2 / (2 * C + 1)) ** 2)
        return max(on_axes(m, eps / 40), at_median)

    delta = Fraction(1, 7)
    return (
        _is_least(sample_sizes.for_approximation(d, eps, delta), lambda m: on_axes(m, eps), delta)
        and _is_least(
            sample_sizes.for_stable(d, eps), lambda m: on_axes(m, eps / 20), Fraction(1, 30)
        )
        and _is_least(sample_sizes.for_strong(d, eps, Fraction(C)), either_half, Fraction(1, 8))
    )
