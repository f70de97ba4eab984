"""Stable Coresets, Corollary 5.3."""

import math
from fractions import Fraction

from coreset_theory import Formula, Instance, Real, claim, implies, stable
from coreset_theory.definitions import sample_sizes
from coreset_theory.statements.stable_coresets.cor_5_2 import inner_eps


@claim(
    id="cor-5.3",
    source="Stable Coresets, Corollary 5.3",
    expect="proved",
    space="jaccard",
    sample_size=lambda p, eps: sample_sizes.for_stable(
        math.ceil(9 * p.d**3 / eps**2), inner_eps(eps)
    ),
    probability=Fraction(4, 5),
)
def cor_5_3(i: Instance, eps: Real) -> Formula:
    """For subsets of d elements under Jaccard distance, 0 < ε < 1/10 and t = 8ε + 2ε², a uniform
    sample of 200 ln(540d³/ε²)/t² points is stable (ε, (1 + ε/3)(1 + 4t) − 1) with probability 4/5.

    This is Corollary 5.2 in dimension d³/ζ², for ζ = ε/3. The paper gives no constant for that
    dimension, and 1 is taken. The text has 4/ε for the probability.
    """
    eta = (1 + eps / 3) * (1 + 4 * inner_eps(eps)) - 1
    return implies((0 < eps) & (eps < Fraction(1, 10)), stable(i, eps, eta))
