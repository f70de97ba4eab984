"""Square roots, logarithms and exponentials, bounded by rationals."""

import decimal
import math
from fractions import Fraction


def root_below(square: Fraction, digits: int = 12) -> Fraction:
    """√square if that is rational, and otherwise a rational less than 10^−digits below it."""
    scale = square.denominator * 10**digits
    return Fraction(math.isqrt(int(square * scale**2)), scale)


def enclosure(name: str, number: Fraction, digits: int = 40) -> tuple[Fraction, Fraction]:
    """Rationals below and above the "log" or "exp" of a number. `decimal` rounds both correctly."""
    ends = []
    for rounding, outwards in (
        (decimal.ROUND_FLOOR, "next_minus"),
        (decimal.ROUND_CEILING, "next_plus"),
    ):
        context = decimal.Context(prec=digits, rounding=rounding, Emin=-9999, Emax=9999)
        argument = context.divide(number.numerator, number.denominator)
        value = context.ln(argument) if name == "log" else context.exp(argument)
        ends.append(
            Fraction(getattr(context, outwards)(value) if value or name == "exp" else value)
        )
    return ends[0], ends[1]
