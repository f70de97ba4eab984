"""S is a fair ε-coreset of X if K_z(S, F, C) is within 1 ± ε of K_z(X, F, C) for all F and C."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from coreset_theory.errors import InputError, Undecided
from coreset_theory.fair.constraints import constraints, is_feasible
from coreset_theory.fair.cost import fair_cost
from coreset_theory.fair.groups import FairSet
from coreset_theory.logic.formulas import rational


def keeps_cost(
    X: FairSet,
    S: FairSet,
    eps: Fraction | float,
    quotas: Sequence[Any],
    centers: Sequence[Any],
    z: int = 1,
) -> bool:
    """The condition at one F and C. It fails if X can meet F and S cannot."""
    if (eps := rational(eps)) < 0:
        raise InputError(f"eps must not be negative, but is {eps}")
    full = fair_cost(X, quotas, centers, z)
    if S == X:
        return True
    try:
        kept = fair_cost(S, quotas, centers, z)
    except InputError:
        if is_feasible(S, quotas):
            raise
        return False
    floor = max(1 - eps, Fraction(0))
    if floor * full.high <= kept.low and kept.high <= (1 + eps) * full.low:
        return True
    if kept.high < floor * full.low or (1 + eps) * full.high < kept.low:
        return False
    raise Undecided("the error is too close to ε for the brackets of the square roots to decide")


def is_fair_coreset(
    X: FairSet,
    S: FairSet,
    eps: Fraction | float,
    center_sets: Iterable[Sequence[Any]],
    z: int = 1,
) -> bool:
    """The condition at each of these C, for every F of whole numbers that X can meet."""
    if not (listed := list(center_sets)):
        raise InputError("give at least one set of centers")
    quotas = {k: list(constraints(X, k)) for k in set(map(len, listed))}
    return all(keeps_cost(X, S, eps, F, C, z) for C in listed for F in quotas[len(C)])
