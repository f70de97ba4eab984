"""Stable Coresets, Corollary 5.2."""

from fractions import Fraction
from typing import TypeVar

from coreset_theory import Formula, Instance, Real, claim, implies, stable
from coreset_theory.definitions import sample_sizes

Number = TypeVar("Number", Real, Fraction)


def inner_eps(eps: Number) -> Number:
    """The t = 8ε + 2ε² at which Theorem 1.4's slack t/6 becomes ε after distortion 1 + ε/3."""
    return 6 * ((1 + eps) * (1 + eps / 3) - 1)


@claim(
    id="cor-5.2",
    source="Stable Coresets, Corollary 5.2",
    expect="proved",
    space="l1",
    sample_size=lambda p, eps: sample_sizes.for_stable(p.d, inner_eps(eps)),
    probability=Fraction(4, 5),
)
def cor_5_2(i: Instance, eps: Real) -> Formula:
    """Let 0 < ε < 1/10, and let X embed in ℓ1ᵈ with distortion D² = 1 + ε/3. With t = 8ε + 2ε², a
    uniform sample of 200 ln(60d)/t² points is stable (ε, D²(1 + 4t) − 1) in X with probability 4/5.

    What is sampled is the image in ℓ1ᵈ, which must be stable (t/6, 4t). By prop-5.1 that gives the
    corollary for every such X and every embedding at once.
    """
    t = inner_eps(eps)
    return implies((0 < eps) & (eps < Fraction(1, 10)), stable(i, t / 6, 4 * t))
