"""The linear program, on HiGHS, that divides each of some masses among k clusters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core import highs
from stable_coresets.core.arrays import Array

MAX_ENTRIES = 50_000_000
_PRIMAL = 4
_INFEASIBLE = (
    "the constraints are infeasible: the groups overlap so that no assignment, even of split "
    "points, meets them all"
)


@dataclass(frozen=True)
class Limits:
    """Cluster j keeps `lower[j] <= (its mass of each class) @ factors <= upper[j]`."""

    factors: Array
    lower: Array
    upper: Array


class DivisionProgram:
    """Divides masses of the given classes within limits. Costs and flows are k × masses.

    Each mass starts in the cluster that is best for `costs` under the guessed `duals`, and the
    variables are moves from there, so a good guess needs few pivots. The guess changes only the
    time taken. A move of infinite cost is left out for good.
    """

    def __init__(
        self, masses: Array, classes: Array, limits: Limits, costs: Array, duals: Array
    ) -> None:
        if costs.size * limits.factors.shape[1] > MAX_ENTRIES:
            raise InputError(
                f"the linear program would have over {MAX_ENTRIES:,} entries; use fewer centers "
                "or groups"
            )
        count, factors = len(masses), limits.factors[classes]
        self._duals, self._prices = duals, duals @ factors.T
        self._homes = homes = (costs - self._prices).argmin(axis=0)
        at_home = np.arange(len(costs))[:, None] == homes
        self._start = at_home * masses
        self._moves = targets, moved = np.nonzero(np.isfinite(costs) & ~at_home)
        self._model = model = highs.new_model(
            presolve="off", solver="simplex", dual_feasibility_tolerance=1e-9
        )
        held = (self._start @ factors).ravel()
        lower, upper = np.append(np.full(count, -np.inf), -held), np.append(masses, -held)
        model.addRows(len(lower), lower, upper, 0, [], [], [])
        # One variable for each limit holds its value, and carries the guessed price.
        places = np.arange(duals.size).reshape(duals.shape) + count
        bounds = limits.lower.ravel(), limits.upper.ravel()
        _add_columns(model, bounds, places.reshape(-1, 1), -np.ones((duals.size, 1)))
        rows = np.column_stack([moved, places[targets], places[homes[moved]]])
        entries = np.column_stack([np.ones(len(moved)), factors[moved], -factors[moved]])
        _add_columns(model, (np.zeros(len(moved)), np.full(len(moved), np.inf)), rows, entries)

    def solve(self, costs: Array) -> tuple[Array, Array]:
        """The cheapest flows, and the limits' duals. A second call starts from the first."""
        model, guess, homes, (targets, moved) = self._model, self._duals, self._homes, self._moves
        reduced, count = costs - self._prices, len(homes)
        objective = np.append(guess, reduced[targets, moved] - reduced[homes[moved], moved])
        model.changeColsCost(len(objective), np.arange(len(objective), dtype=np.int32), objective)
        solution = _solved(model)
        model.setOptionValue("simplex_strategy", _PRIMAL)  # New costs leave the flows feasible.
        flows = self._start.copy()
        flows[targets, moved] = amounts = np.array(solution.col_value[guess.size :])
        flows[homes, np.arange(count)] -= np.bincount(moved, amounts, count)
        return np.maximum(flows, 0), guess + np.reshape(solution.row_dual[count:], guess.shape)


def _add_columns(
    model: highs.Model, bounds: tuple[Array, Array], rows: Array, entries: Array
) -> None:
    present, costs = entries != 0, np.zeros(len(rows))
    lengths = present.sum(axis=1)
    starts = (np.cumsum(lengths) - lengths).astype(np.int32)
    model.addCols(
        len(costs), costs, *bounds, lengths.sum(), starts, rows[present], entries[present]
    )


def _solved(model: highs.Model) -> Any:
    if not highs.solve(model, _INFEASIBLE):
        raise InputError(
            f"the solver ended with '{highs.status_text(model)}': the distances or the "
            "weights may span too many orders of magnitude"
        )
    return model.getSolution()
