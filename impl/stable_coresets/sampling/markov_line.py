"""The line that turns the dimension-free bound into a sample size, in exact rationals.

Q is stable (ε, η) unless ρ²(1 + ε·max(1, W)) > 1 + η, where σ² = (ρ − 1)²/ρ. If that failure
implies aσ² + bW ≥ 1, it has probability at most a/m + b, since E σ² ≤ 1/m and E W ≤ 1.
docs/sampling.md has the argument.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

_BISECTIONS = 64


@dataclass(frozen=True)
class MarkovLine:
    """aσ² + bW = 1, which touches the edge of the failures at ρ = `rho`."""

    a: Fraction
    b: Fraction
    rho: Fraction


def cuts_off_failures(line: MarkovLine, eps: Fraction, eta: Fraction) -> bool:
    """Whether the line is proved to have aσ² + bW ≥ 1 at every failure. Trusts no search.

    With R² = (1 + η)/(1 + ε), a failure has ρ > R, or else εW > (1 + η)/ρ² − 1. The first kind
    needs aσ² ≥ 1 at R. The second needs g(ρ) = a(ρ − 1)²/ρ + b((1 + η)/ρ² − 1)/ε ≥ 1, and g is
    convex, so it is enough that g′ = 0 and g ≥ 1 at one point.
    """
    a, b, rho = line.a, line.b, line.rho
    if a <= 0 or b < 0 or rho <= 0 or eta <= eps:
        return False
    square = (1 + eta) / (1 + eps)
    if square + 2 + 1 / square < (2 + 1 / a) ** 2:  # σ² + 2 = ρ + 1/ρ, squared
        return False
    if eps == 0:
        return True
    value = a * (rho - 1) ** 2 / rho + b * ((1 + eta) / rho**2 - 1) / eps
    slope = a * (1 - 1 / rho**2) - 2 * b * (1 + eta) / (eps * rho**3)
    return slope == 0 and value >= 1


def best_line(eps: Fraction, eta: Fraction, delta: Fraction) -> MarkovLine:
    """The line with the least a/(δ − b). Needs ε/η < δ < 1.

    That ratio falls as the point of contact moves from ρ = 1 to where W = 1/δ, so go as far that
    way as the failures with ρ > R allow.
    """

    def allowed(rho: Fraction) -> bool:
        if rho**2 * (1 + eps / delta) > 1 + eta:
            return False
        return cuts_off_failures(_tangent(rho, eps, eta), eps, eta)

    step = eta
    while not allowed(1 + step):
        step /= 2
    rho = 1 + step
    for _ in range(_BISECTIONS):
        step /= 2
        if allowed(rho + step):
            rho += step
    return _tangent(rho, eps, eta)


def _tangent(rho: Fraction, eps: Fraction, eta: Fraction) -> MarkovLine:
    """Solves g′(ρ) = 0 and g(ρ) = 1 for a and b."""
    ratio = rho * (rho**2 - 1) / (2 * (1 + eta))
    a = 1 / ((rho - 1) ** 2 / rho + ratio * ((1 + eta) / rho**2 - 1))
    return MarkovLine(a, a * ratio * eps, rho)
