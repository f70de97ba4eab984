import math
from fractions import Fraction

import pytest

from coreset_theory import (
    InputError,
    Instance,
    Real,
    approximation,
    claim,
    forall,
    holds,
    implies,
    l1_pair,
    mix,
    stable,
    strong,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.logic.formulas import rational
from coreset_theory.logic.notation import LATEX, TEXT


def compiled(body, **options):
    @claim(**options)
    def mine(i: Instance, eps: Real):
        return body(i, eps)

    return conjecture_of(mine)


def nested(eps, depth):
    return eps if not depth else nested(eps, depth - 1) * 2


@pytest.mark.parametrize(
    ("body", "remedy"),
    [
        (lambda i, eps: (eps > 0) and strong(i, eps), "use &"),
        (lambda i, eps: 0 < eps < 1, r"\(0 < eps\) & \(eps < 1\)"),
        (lambda i, eps: not strong(i, eps), "use &"),
        (lambda i, eps: eps > 0 & strong(i, eps), "parentheses"),
        (lambda i, eps: 0 < eps & eps < 1, "parentheses"),
        (lambda i, eps: eps <= 1 / 3, "Fraction"),
        (lambda i, eps: math.sqrt(eps) > 0, "unknown"),
        (lambda i, eps: eps**0.5 > 0, "whole number"),
        (lambda i, eps: stable(i, eps), r"call it as stable\(i, eps, eta\)"),
        (lambda i, eps: stable(eps, i, eps), "i must be Instance"),
        (lambda i, eps: i.cost_p(eps) > 0, "expected Center"),
        (lambda i, eps: i.opt_p, "must return a formula"),
        (lambda i, eps: approximation(i, eps), 'space="l1"'),
        (lambda i, eps: mix(i.P, i.Q, 2).opt > 0, "between 0 and 1"),
        (lambda i, eps: nested(eps, 200) > 0, "nested more than"),
        (lambda i, eps: forall(eps > 0), "lambda x"),
    ],
)
def test_a_mistake_names_its_remedy(body, remedy):
    with pytest.raises(InputError, match=remedy):
        compiled(body)


def test_a_float_is_the_decimal_that_was_typed():
    assert rational(0.2) == Fraction(1, 5)
    assert rational(1e-9) == Fraction(1, 10**9)


def test_formulas_print_as_mathematics():
    body = compiled(lambda i, eps: implies(eps > 0, stable(i, eps / (1 + eps), 1 - (eps - 2)))).body
    assert TEXT(body) == "ε > 0 ⇒ stable(P, Q, ε/(1 + ε), 1 − (ε − 2))"
    assert LATEX(body).startswith(r"\varepsilon  > 0 \Rightarrow \text{stable}(P, Q")


def test_a_center_given_to_a_restricted_instance_is_confined():
    i = l1_pair([0, 4], [0, 4])
    inside = i.restrict(i.P)
    assert holds(forall(lambda x: inside.cost_p(x) == 2))
    assert not holds(forall(lambda x: i.cost_p(x) == 2))
