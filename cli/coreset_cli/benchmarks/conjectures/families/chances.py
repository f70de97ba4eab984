"""Changes of the statements about uniform samples."""

import math
from fractions import Fraction

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation, settled
from coreset_theory import Formula, Instance, Real, implies, stable, strong


def sample_is_stable(v: Variation) -> Variant:
    """K/ε² points are enough for K ≥ 17/4, by the dimension-free form of Theorem 1.4.

    No fixed number m is. On two points of the line with p no multiple of 1/m, two centers on
    opposite sides tie on Q and not on P, whatever was drawn, which refutes it for small ε.
    """
    K, power = v.number("K", "1 17/4 10 50"), v.pick("power", (0, 0, 2))

    def statement(i: Instance, eps: Real) -> Formula:
        return implies((0 < eps) & (eps <= Fraction(1, 5)), stable(i, eps / 6, 4 * eps))

    return v.state(
        statement,
        settled(power == 2 and 4 * K >= 17, power == 0),
        space="l1",
        sample_size=lambda eps: math.ceil(K / eps**power),
        probability=Fraction(4, 5),
    )


def sample_is_strong(v: Variation) -> Variant:
    """False without dispersion: m draws miss a point of mass 1/(10m) nine times in ten."""
    small, K = v.range(), v.number("K", "1 8 100")

    def statement(i: Instance, eps: Real) -> Formula:
        return implies(small(eps), strong(i, eps))

    return v.state(
        statement,
        False,
        space="l1",
        sample_size=lambda eps: math.ceil(K / eps**2),
        probability=Fraction(3, 4),
    )


FAMILIES = {sample_is_stable: 3, sample_is_strong: 2}
