"""sqrt, log, exp and ceil of a `Real`. On a plain number each gives what `math`'s does."""

from __future__ import annotations

import math
from typing import Any, Literal

from coreset_theory.errors import InputError
from coreset_theory.logic.formulas import Irrational, Real, term
from coreset_theory.logic.tree import Function


def sqrt(number: Any) -> Any:
    """The square root. The hypotheses must keep its argument from being negative."""
    return _applied("sqrt", number)


def log(number: Any, base: Any = None) -> Any:
    """The natural logarithm, or that to `base`. The hypotheses must keep its argument positive."""
    return _applied("log", number) if base is None else log(number) / log(base)


def exp(number: Any) -> Any:
    """e to this power."""
    return _applied("exp", number)


def ceil(number: Any) -> Any:
    """The least whole number that is not below it."""
    return math.ceil(number)


def _applied(name: Literal["sqrt", "log", "exp"], number: Any) -> Any:
    if isinstance(number, Real):
        return Real(Function(name, number.node))
    value = getattr(math, name)(number)
    try:
        return Irrational.of(value, Function(name, term(number)))
    except InputError:  # the argument was already rounded, so the value is too
        return value
