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

    def strong(self, mass: Fraction) -> float:
        """G/F is within `error` of 1 and not negative, which confines mass·G/F."""
        least = Fraction(self.data.lower)
        high = Fraction(self.cross.upper) / least - 2
        low = Fraction(self.cross.lower) / self._upper(self.data) - 2
        error = strong_eps(self.s / least, max(high, -low))
        if error == math.inf:
            return error
        above, below = 1 + Fraction(error), max(1 - Fraction(error), Fraction(0))
        return _rounded(max(mass * above - 1, 1 - mass * below))

    def rcda(self, reference_cost: float, mass: Fraction) -> float:
        """|ΔF − mass·ΔG| ≤ mass·|ΔF − ΔG| + |1 − mass|·|ΔF|, and F is at least V_P."""
        error = rcda_eps(self.s, self.data.lower, reference_cost)
        if error == math.inf:
            return error
        change = max(Fraction(reference_cost) / Fraction(self.data.lower) - 1, Fraction(1))
        return _rounded(mass * Fraction(error) + abs(1 - mass) * change)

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
