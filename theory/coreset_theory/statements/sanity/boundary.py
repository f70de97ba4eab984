"""The test that a condition begins to hold exactly where it should."""

from collections.abc import Callable
from fractions import Fraction

from coreset_theory import Formula, holds

STEP = Fraction(1, 10**6)


def begins_at(least: Fraction, condition: Callable[[Fraction], Formula]) -> bool:
    """Whether the condition holds at this value, and fails just below it."""
    return holds(condition(least)) and not holds(condition(least - STEP))
