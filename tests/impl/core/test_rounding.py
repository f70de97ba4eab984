import math
from fractions import Fraction

import numpy as np

from stable_coresets.core.rounding import format_down, format_up, percent_down, percent_up


def test_the_text_encloses_the_number():
    rng = np.random.default_rng(0)
    for value in (rng.normal(size=300) * 10.0 ** rng.integers(-20, 20, 300)).tolist():
        low, high = Fraction(format_down(value)), Fraction(format_up(value))
        assert low <= value <= high
        assert high - low <= abs(value) * 1.1e-5
        assert Fraction(percent_down(value)[:-1]) <= 100 * Fraction(value)
        assert Fraction(percent_up(value)[:-1]) >= 100 * Fraction(value)


def test_exact_and_infinite_numbers():
    assert (format_up(0.5), format_up(math.inf), format_down(0.0)) == ("0.5", "inf", "0")
    assert (format_down(Fraction(2, 3), 2), percent_up(Fraction(1, 10))) == ("0.66", "10%")
