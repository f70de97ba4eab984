"""A small linear program, solved in whole numbers by the simplex method with Bland's rule."""

import math
from collections.abc import Sequence
from fractions import Fraction


def whole(numbers: Sequence[Fraction | int]) -> tuple[list[int], int]:
    """The numerators over the least common denominator, and that denominator."""
    scale = math.lcm(*(x.denominator for x in numbers))
    return [x.numerator * (scale // x.denominator) for x in numbers], scale


def minimize(
    costs: Sequence[int], rows: Sequence[Sequence[int]], totals: Sequence[int]
) -> list[Fraction] | None:
    """The cheapest x ≥ 0 with rows·x = totals, or None. No cost or total may be negative."""
    table = [[*row, total] for row, total in zip(rows, totals, strict=True)]
    shortfall = [-sum(column) for column in zip(*table, strict=True)]
    table += [[*costs, 0], shortfall]
    basis = [-1 - r for r in range(len(rows))]  # a negative entry is an artificial variable
    _descend(table, basis)
    if table.pop()[-1]:
        return None
    for r in range(len(basis)):
        if basis[r] < 0 and any(table[r]):
            _pivot(table, basis, r, next(c for c, entry in enumerate(table[r]) if entry))
    _descend(table, basis)
    x = [Fraction(0)] * len(costs)
    for row, column in zip(table, basis, strict=False):
        if column >= 0:
            x[column] = Fraction(row[-1], row[column])
    return x


def _descend(table: list[list[int]], basis: list[int]) -> None:
    """Pivot until the last row has no negative reduced cost."""
    while (c := next((c for c, cost in enumerate(table[-1][:-1]) if cost < 0), None)) is not None:
        limiting = (r for r in range(len(basis)) if table[r][c] > 0)
        _, _, r = min((Fraction(table[r][-1], table[r][c]), basis[r], r) for r in limiting)
        _pivot(table, basis, r, c)


def _pivot(table: list[list[int]], basis: list[int], r: int, c: int) -> None:
    """Each row stands for any positive multiple of itself, so no fraction is needed."""
    if table[r][c] < 0:
        table[r] = [-entry for entry in table[r]]
    basis[r], lead = c, table[r]
    for other, row in enumerate(table):
        if other != r and row[c]:
            cleared = [a * lead[c] - b * row[c] for a, b in zip(row, lead, strict=True)]
            common = math.gcd(*cleared)
            table[other] = [entry // common for entry in cleared] if common > 1 else cleared


def minimize_exactly(
    costs: Sequence[Fraction | int],
    rows: Sequence[Sequence[Fraction | int]],
    totals: Sequence[Fraction | int],
) -> list[Fraction] | None:
    """`minimize` for rationals. A total may be negative, but no cost."""
    signed = ([x if t >= 0 else -x for x in (*r, t)] for r, t in zip(rows, totals, strict=True))
    scaled = [whole(row)[0] for row in signed]
    return minimize(whole(costs)[0], [row[:-1] for row in scaled], [row[-1] for row in scaled])
