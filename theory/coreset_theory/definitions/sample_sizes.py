"""The sample sizes that the paper's own proofs give, where it writes O(·).

Corollary 4.5 is taken with the Dvoretzky–Kiefer–Wolfowitz constant.
"""

import math
from fractions import Fraction


def for_approximation(d: int, eps: Fraction, delta: Fraction) -> int:
    """Corollary 4.5: ln(2d/δ)/(2ε²)."""
    return math.ceil(math.log(2 * d / delta) / (2 * eps**2))


def for_stable(d: int, eps: Fraction) -> int:
    """Theorem 1.4: 200 ln(60d)/ε², an ε/20-approximation except with probability 1/5 − 1/6."""
    return for_approximation(d, eps / 20, Fraction(1, 30))


def for_strong(d: int, eps: Fraction, C: Fraction) -> int:
    """Theorem 5.5: max(800 ln(16d), 2(2C + 1)² ln 16)/ε². Each half may fail one time in eight."""
    hoeffding = math.ceil(2 * (2 * C + 1) ** 2 * math.log(16) / eps**2)
    return max(for_approximation(d, eps / 40, Fraction(1, 8)), hoeffding)
