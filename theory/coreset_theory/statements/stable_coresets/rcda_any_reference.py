"""Stable Coresets, Section 3, the remark after equation (4)."""

from fractions import Fraction

from coreset_theory import Center, Formula, Instance, Real, claim, implies, rcda, rcda_from


@claim(
    id="rcda-any-reference",
    source="Stable Coresets, Section 3, the remark after equation (4)",
    expect="refuted",
    erratum=True,
)
def rcda_any_reference(i: Instance, eps: Real, z: Center) -> Formula:
    """As printed: any fixed point z can stand for μ at a constant loss. With the constant 10: for 0
    < ε ≤ 1/5, an ε-RCDA is a 10ε-RCDA when measured from z.

    No other constant will do, since the loss can grow as cost(z, P)/opt(P). The other direction is
    true: an ε-RCDA from any z is a 2ε-RCDA from μ. No theorem uses the remark.
    """
    small = (0 < eps) & (eps <= Fraction(1, 5))
    return implies(small & rcda(i, eps), rcda_from(i, z, 10 * eps))
