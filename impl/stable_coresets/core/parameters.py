"""A caller's ε, η, δ, sizes and counts, checked. Imports no NumPy."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal

from coreset_theory.errors import InputError

Parameter = float | Fraction
_MAX_PARAMETER = 10**12


def exact_parameter(value: Any, name: str) -> Fraction:
    """A float stands for the decimal that was typed: 0.1 is 1/10."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InputError(f"{name} must be a number, not {value!r}")
    if value != value or abs(value) == math.inf:
        raise InputError(f"{name} must be finite, not {value}")
    number = value if isinstance(value, Fraction) else Fraction(str(value))
    if number < 0:
        raise InputError(f"{name} must not be negative, but is {value}")
    if number > _MAX_PARAMETER:
        raise InputError(f"{name} must be at most {_MAX_PARAMETER:.0e}")
    return number


def whole_number(
    value: object, name: str, least: Literal[0, 1] = 1, most: int | None = None
) -> int:
    """A count, a size or a seed."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        kind = "positive" if least else "non-negative"
        raise InputError(f"{name} must be a {kind} integer, not {value!r:.40}")
    if most is not None and int(value) > most:
        raise InputError(f"{name} is past the limit of {most:,}")
    return int(value)
