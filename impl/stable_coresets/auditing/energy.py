"""What the energy distance proves about a coreset, in any metric of negative type.

V is half the mean distance within a set, S = (mean distance from P to Q) − V_P − V_Q,
σ² = S/V_P, W = V_Q/V_P and z = W + σ² − 1. Each formula grows with each argument, and is exact
but for square roots, which are rounded up.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from stable_coresets.core.report import Interval
from stable_coresets.core.rounding import round_up

Number = Fraction | float


def stable_eta(sigma_squared: Number, w: Number, eps: Number) -> float:
    """1 + η = ρ²·(1 + ε·max(1, W)), where ρ = 1 + σ²/2 + σ·√(1 + σ²/4)."""
    s = Fraction(sigma_squared)
    rho = 1 + s / 2 + _root(s + s * s / 4)
    return _rounded(rho**2 * (1 + Fraction(eps) * Fraction(max(w, 1.0))) - 1)


def strong_eps(sigma_squared: Number, z: Number) -> float:
    """(|z| + √(z² + 4σ²))/2."""
    size = abs(Fraction(z))
    return _rounded((size + _root(size**2 + 4 * Fraction(sigma_squared))) / 2)


def rcda_eps(s: Number, opt: Number, reference_cost: Number) -> float:
    """2·√(S·(opt + F(μ)))/opt, which is √(8S/opt) at a median. `opt` may be a lower bound."""
    least = Fraction(opt)
    return _rounded(2 * _root(Fraction(s) * (least + Fraction(reference_cost))) / least)


@dataclass(frozen=True)
class Energy:
    """Enclosures of V_P > 0, of V_Q and of the mean distance from P to Q."""

    data: Interval
    coreset: Interval
    cross: Interval

    @property
    def s(self) -> Fraction:
        """An upper bound on S."""
        return Fraction(self.cross.upper) - Fraction(self.data.lower) - Fraction(self.coreset.lower)

    def stable(self, eps: Fraction) -> float:
        least = Fraction(self.data.lower)
        return stable_eta(self.s / least, self._upper(self.coreset) / least, eps)

    def strong(self) -> float:
        least = Fraction(self.data.lower)
        high = Fraction(self.cross.upper) / least - 2
        low = Fraction(self.cross.lower) / self._upper(self.data) - 2
        return strong_eps(self.s / least, max(high, -low))

    def rcda(self, reference_cost: float) -> float:
        return rcda_eps(self.s, self.data.lower, reference_cost)

    def _upper(self, spread: Interval) -> Fraction:
        """S ≥ 0, so neither V exceeds its lower bound by more than `s`."""
        most = Fraction(spread.lower) + self.s
        return most if spread.upper >= most else Fraction(spread.upper)


def _root(value: Fraction) -> Fraction:
    if value == 0:
        return value
    scaled = value.numerator * value.denominator << 128
    return Fraction(math.isqrt(scaled) + 1, value.denominator << 64)


def _rounded(value: Fraction) -> float:
    return math.inf if value > 1e300 else round_up(value)
