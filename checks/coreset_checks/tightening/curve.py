"""The best constant at several values of another parameter."""

from __future__ import annotations

import contextlib
import sys
from fractions import Fraction

from coreset_checks.tightening.bracket import Bracket
from coreset_checks.tightening.checker import Checker
from coreset_checks.tightening.search import PRECISION, constants, narrow
from coreset_theory import Claim, InputError
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.finite_world import arithmetic
from coreset_theory.logic import tree

POINTS = 5
_STEPS = [Fraction(1, n) for n in (5, 10, 25, 50, 100, 500, 1000, 5000)]
_GRIDS = [
    *([step * j for j in range(1, step.denominator + 1)] for step in _STEPS),
    *([Fraction(j, n) for j in range(1, 1001)] for n in (1, 10, 100)),
]


def curve(claim: Claim, parameter: str, against: str, check: Checker) -> dict[Fraction, Bracket]:
    """A bracket at each of a few values of `against`. The claim must be known to run."""
    other_parameter(claim, parameter, against)
    return {
        value: narrow(claim.fix(**{against: value}), parameter, {}, check, PRECISION)
        for value in _allowed(claim, against)
    }


def other_parameter(claim: Claim, parameter: str, against: str | None) -> str:
    """`against` if it is given, or else `eps`, or else the claim's only other Real argument."""
    others = [name for name in constants(claim) if name != parameter]
    name = against or (others[0] if len(others) == 1 else "eps")
    if name not in others:
        choice = f"choose from {', '.join(others)}" if others else "it has no other Real argument"
        raise InputError(f"{parameter} of {claim.id} cannot be shown against {name}; {choice}")
    return name


def _allowed(claim: Claim, name: str) -> list[Fraction]:
    """Evenly spaced positive values that meet the hypotheses on `name` alone, up to 1 if any do."""
    with contextlib.redirect_stdout(sys.stderr):
        ranges = conjecture_of(claim).ranges
    own = [r for r in ranges if tree.find(tree.Parameter, r) == [tree.Parameter(name)]]
    values: list[Fraction] = []
    for grid in _GRIDS:
        allowed = [v for v in grid if all(arithmetic({name: v}).truth(r, {}) for r in own)]
        if len(allowed) >= POINTS:
            allowed = allowed[: 20 * POINTS]
            return [allowed[j * (len(allowed) - 1) // (POINTS - 1)] for j in range(POINTS)]
        values = max(values, allowed, key=len)
    if not values:
        raise InputError(f"the hypotheses of {claim.id} allow no simple {name} between 0 and 1000")
    return values
