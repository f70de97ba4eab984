"""The median in ℓ∞: a linear program, smoothed where it is large, and a bound from its dual."""

from __future__ import annotations

from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics import Costs
from stable_coresets.solvers.medians.geometric import centered, restored
from stable_coresets.solvers.medians.solution import Solution

MAX_CELLS = 20_000
_TEMPERATURES = (1e-1, 1e-2, 1e-3, 1e-4)
_QUICK_TEMPERATURES = (3e-2,)


def chebyshev_median(costs: Costs, quick: bool) -> Solution:
    origin, shifted = centered(costs)
    scale = float(shifted(np.zeros_like(origin))[0])
    if scale == 0:
        return Solution(origin, "the only point", exact=True)
    points, shares = shifted.points / scale, shifted.shares
    found = _program(points, shares) if points.size <= MAX_CELLS and not quick else None
    method = "a linear program" if found else "a smoothed linear program"
    position, duals = found or _smoothed(points, shares, quick)
    centers = np.vstack([np.zeros_like(position), position * scale])
    center = centers[shifted(centers).argmin()][None]
    floor = 0.0 if quick else _dual_bound(shifted, center, duals)
    return restored(Solution(center, f"{method}, with a dual bound", floor=floor), origin, shifted)


def _dual_bound(costs: Costs, center: Array, duals: Array) -> float:
    """If ‖yᵢ‖₁ ≤ 1, x costs at least the mean of ⟨yᵢ, pᵢ − x⟩. An optimum is within 2·cost."""
    duals = duals / np.maximum(1, abs(duals).sum(axis=1, keepdims=True))
    value = costs.shares @ (duals * (costs.points - center)).sum(axis=1)
    slope = abs(costs.shares @ duals).sum()
    return max(0.0, float(value - costs(center)[0] * (2 * slope + 16 * costs.error)))


def _program(points: Array, shares: Array) -> tuple[Array, Array] | None:
    """The dual, a transport problem: each point pulls along one axis, and the pulls cancel."""
    from scipy import sparse
    from scipy.optimize import linprog

    n, d = points.shape
    signs = sparse.hstack([sparse.eye_array(d), -sparse.eye_array(d)])
    budgets: Any = sparse.kron(sparse.eye_array(n), np.ones((1, 2 * d)))
    balances: Any = sparse.kron(np.ones((1, n)), signs)
    result = linprog(
        -np.hstack([points, -points]).ravel(),
        A_ub=budgets,
        b_ub=n * shares,
        A_eq=balances,
        b_eq=np.zeros(d),
        method="highs-ipm",
    )
    if result.x is None or not result.success:
        return None
    pulls = result.x.reshape(n, 2, d)
    return -result.eqlin.marginals, (pulls[:, 0] - pulls[:, 1]) / (n * shares[:, None])


def _smoothed(points: Array, shares: Array, quick: bool) -> tuple[Array, Array]:
    """Each maximum becomes a soft one, ever sharper. Its gradient is a dual solution."""
    from scipy.optimize import minimize

    columns, position = np.ascontiguousarray(points.T), np.zeros(points.shape[1])

    def objective(x: Array, temperature: float) -> tuple[float, Array]:
        values, duals = _soft_distances(columns - x[:, None], temperature)
        return float(values @ shares), -(duals @ shares)

    temperatures = _QUICK_TEMPERATURES if quick else _TEMPERATURES
    for temperature in temperatures:
        position = minimize(
            objective,
            position,
            args=(temperature,),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": 6 if quick else 60, "ftol": 1e-13, "gtol": 1e-6},
        ).x
    return position, _soft_distances(columns - position[:, None], temperature)[1].T


def _soft_distances(gaps: Array, temperature: float) -> tuple[Array, Array]:
    top = abs(gaps).max(axis=0)
    up, down = (np.exp(np.maximum((side - top) / temperature, -50)) for side in (gaps, -gaps))
    total = (up + down).sum(axis=0)
    return top + temperature * np.log(total), (up - down) / total
