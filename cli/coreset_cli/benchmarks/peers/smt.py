"""One stable-coreset decision in ℓ1, by z3 over the reals."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import z3

from stable_coresets.core.arrays import Array

_TIMEOUT_MS = 120_000


def is_stable(P: Array, Q: Array, eps: Fraction, eta: Fraction) -> bool:
    """Whether no x, y have G(x) ≤ (1+ε)·G(y) and F(x) > (1+η)·F(y)."""
    context = z3.Context()
    x, y = (z3.RealVector(name, P.shape[1], context) for name in "xy")

    def number(value: float | Fraction) -> Any:
        return z3.RealVal(str(Fraction(value)), context)

    def cost(center: Any, points: Array) -> Any:
        gaps = [c - number(p) for row in points.tolist() for c, p in zip(center, row, strict=True)]
        return z3.Sum([z3.Abs(gap) for gap in gaps])

    solver = z3.SolverFor("QF_LRA", ctx=context)
    solver.set(timeout=_TIMEOUT_MS)
    solver.add(cost(x, Q) <= number(1 + eps) * cost(y, Q))
    solver.add(cost(x, P) > number(1 + eta) * cost(y, P))
    answer = str(solver.check())
    if answer == "unknown":
        raise TimeoutError(f"z3 gave no answer: {solver.reason_unknown()}")
    return answer == "unsat"
