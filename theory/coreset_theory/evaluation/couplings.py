"""The least cost of a coupling of two weighted sets."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from coreset_theory.errors import Undecided
from coreset_theory.evaluation.intervals import Known, between, lower, upper
from coreset_theory.evaluation.simplex import whole
from coreset_theory.evaluation.transport import transport

MAX_ROUTES = 2_500


def cheapest_coupling(
    costs: Sequence[Sequence[Known]], first: Sequence[Fraction], second: Sequence[Fraction]
) -> Known:
    """Exact if the costs can be compared, and otherwise between the optima of their bounds."""
    if len(first) * len(second) > MAX_ROUTES:
        raise Undecided("there are too many points for a Wasserstein distance")
    amounts, scale = whole([*first, *second])

    def optimum(matrix: Sequence[Sequence[Known]]) -> Known:
        # The method only adds and compares costs, so they need not be whole.
        flow = transport(
            cast(list[list[int]], matrix), amounts[: len(first)], amounts[len(first) :]
        )
        routes = (
            pair for rows in zip(matrix, flow, strict=True) for pair in zip(*rows, strict=True)
        )
        return sum((cost * amount for cost, amount in routes if amount), Fraction(0)) / scale

    try:
        return optimum(costs)
    except Undecided:
        low, high = (optimum([list(map(end, row)) for row in costs]) for end in (lower, upper))
        return between(lower(low), upper(high))
