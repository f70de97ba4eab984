"""One stable-coreset decision in ℓ1, as a mixed-integer program for HiGHS.

Each coordinate of each center is the incremental model of a piecewise linear function, whose
relaxation is its convex hull. The centers stay within ten ranges of the data, which eases the job.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import highspy
import numpy as np

from stable_coresets.core.arrays import Array

_REACH = 10
_TIMEOUT_SECONDS = 120.0


def is_stable(P: Array, Q: Array, eps: Fraction, eta: Fraction) -> bool:
    """Whether no x, y have G(x) ≤ (1+ε)·G(y) and F(x) ≥ (1+η)·F(y)."""
    solver: Any = highspy.Highs
    model = solver()
    model.silent()
    model.setOptionValue("mip_rel_gap", 0.0)
    model.setOptionValue("mip_max_improving_sols", 1)
    model.setOptionValue("time_limit", _TIMEOUT_SECONDS)
    # F(y) is minimised and convex, so y needs a binary only where G bends.
    (F_x, G_x), (F_y, G_y) = _costs(model, P, Q, bends=np.vstack([P, Q])), _costs(model, P, Q, Q)
    excess = F_x - float(1 + eta) * F_y
    model.addConstr(G_x - float(1 + eps) * G_y <= 0)
    model.addConstr(excess >= 0)
    model.maximize(excess)
    if model.getModelStatus() == highspy.HighsModelStatus.kTimeLimit:
        raise TimeoutError("HiGHS gave no answer in time")
    return bool(model.getModelStatus() == highspy.HighsModelStatus.kInfeasible)


def _costs(model: Any, P: Array, Q: Array, bends: Array) -> tuple[Any, Any]:
    """F and G of a new center, with a binary variable at each value of `bends`."""
    f_terms: list[Any] = []
    g_terms: list[Any] = []
    for p, q, corners in zip(P.T, Q.T, bends.T, strict=True):
        knots = np.union1d(p, q)
        reach = _REACH * (knots[-1] - knots[0] + 1)
        knots = np.concatenate([[knots[0] - reach], knots, [knots[-1] + reach]])
        filled = list(model.addVariables(len(knots) - 1, lb=0, ub=1))
        for k, is_corner in enumerate(np.isin(knots[1:-1], corners)):
            passed = filled[k]
            if is_corner:
                passed = model.addBinary()
                model.addConstr(passed <= filled[k])
            model.addConstr(filled[k + 1] <= passed)
        for terms, values in ((f_terms, p), (g_terms, q)):
            cost = np.abs(knots[:, None] - values).mean(axis=1)
            rises = zip(np.diff(cost).tolist(), filled, strict=True)
            terms.append(model.qsum(r * part for r, part in rises if abs(r) > 1e-9) + cost[0])
    return model.qsum(f_terms), model.qsum(g_terms)
