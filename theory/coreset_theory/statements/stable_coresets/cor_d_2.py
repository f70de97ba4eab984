"""Stable Coresets, Corollary D.2."""

from fractions import Fraction
from math import ceil

from coreset_theory import Formula, Instance, Real, claim, implies, stable
from coreset_theory.definitions import sample_sizes
from coreset_theory.statements.stable_coresets.cor_5_2 import inner_eps


@claim(
    id="cor-d.2",
    source="Stable Coresets, Corollary D.2",
    expect="proved",
    space="l2",
    sample_size=lambda p, eps: sample_sizes.for_stable(ceil(9 * p.d / eps**2), inner_eps(eps)),
    probability=Fraction(4, 5),
)
def cor_d_2(i: Instance, eps: Real) -> Formula:
    """In ℓ2ᵈ, for 0 < ε < 1/10 and t = 8ε + 2ε², a uniform sample of 200 ln(540d/ε²)/t² points is
    stable (ε, (1 + ε/3)(1 + 4t) − 1) with probability 4/5.

    This is Corollary 5.2 in dimension d/ζ², for ζ = ε/3. The paper gives no constant for that
    dimension, and 1 is taken.
    """
    eta = (1 + eps / 3) * (1 + 4 * inner_eps(eps)) - 1
    return implies((0 < eps) & (eps < Fraction(1, 10)), stable(i, eps, eta))
