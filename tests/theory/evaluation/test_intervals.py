"""Irrational values against 80-digit decimals."""

import operator
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from coreset_theory import Undecided
from coreset_theory.evaluation.intervals import Interval, lower, smallest, square_root, upper
from coreset_theory.evaluation.numerals import digits_to_separate, numeral
from coreset_theory.logic.notation import LATEX, TEXT


def root(n):
    return square_root(Fraction(n))


def decimal(number):
    return Decimal(number.numerator) / number.denominator


def expression(rng, depth):
    if depth == 0:
        square = Fraction(rng.randint(1, 60), rng.randint(1, 6))
        if rng.random() < 0.2:
            return Interval(square - Fraction(1, 50), square + Fraction(1, 99)), decimal(square)
        return square_root(square), decimal(square).sqrt()
    (a, x), (b, y) = expression(rng, depth - 1), expression(rng, depth - 1)
    arithmetic = [operator.add, operator.sub, operator.mul, operator.truediv]
    apply = rng.choice([*arithmetic, lambda p, q: abs(p - q), lambda p, q: p**3 - q])
    return apply(a, b), apply(x, y)


def test_bounds_hold_the_value_and_comparisons_agree():
    rng, compared = random.Random(0), 0
    with localcontext(prec=80):
        for _ in range(300):
            try:
                (a, x), (b, y) = expression(rng, 2), expression(rng, 2)
                below = a < b
            except (Undecided, ZeroDivisionError):
                continue
            assert decimal(lower(a)) - Decimal("1e-60") <= x <= decimal(upper(a)) + Decimal("1e-60")
            assert below == (x < y) != (a >= b)
            compared += 1
    assert compared >= 250


def test_ties_between_roots_are_settled():
    assert root(2) + root(8) == root(18)
    assert root(37**2 * 2) == 37 * root(2)
    assert (root(2) + root(3)) ** 2 == 5 + 2 * root(6)
    assert root(2) + root(8) < root(18) + Fraction(1, 10**50)
    assert root(5) ** 2 == Fraction(5)


def test_overlapping_bounds_decide_nothing():
    a, b = Interval(Fraction(1), Fraction(2)), Interval(Fraction(1), Fraction(2))
    for relation in (operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt):
        with pytest.raises(Undecided):
            relation(a, b)
    with pytest.raises(Undecided):
        1 / (a - b)
    assert a <= (1 + 0) * a
    assert smallest([a, Fraction(3, 2)]).ends == (1, Fraction(3, 2))


def test_numerals():
    assert numeral(TEXT, (root(8) - 1) / 3) == "(2√2 − 1)/3"
    assert numeral(LATEX, root(3) / 2) == r"\tfrac{\sqrt{3}}{2}"
    long = root(2) + root(3) + root(5) + root(7)
    assert numeral(TEXT, long) == "[8.0280, 8.0281]"
    assert digits_to_separate(long, Fraction(802808, 100000)) > 5
