"""The audit's one kernel: the maximum of a·F + b·G over a box, coordinate by coordinate.

F and G are the average distances to the data and to the coreset.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.l1.columns import ROUNDOFF, Columns, SortedColumns

# With at most this many values of the data, making each a knot beats looking for quantiles.
MAX_LISTED_VALUES = 4096


class Point(NamedTuple):
    """A center, its costs f and g in each coordinate, and their sums F and G."""

    position: Array
    f: Array
    g: Array
    F: float
    G: float

    @classmethod
    def of(cls, position: Array, f: Array, g: Array) -> Point:
        return cls(position, f, g, float(np.add.reduce(f)), float(np.add.reduce(g)))


@dataclass(frozen=True)
class Grid:
    """A box of centers, as ascending knots in each coordinate between which G is linear.

    The rows of `table` are F, G, F's slope and G's line, at or just after each knot. A side that is
    `unbounded` (row 0 below, row 1 above) has no data beyond its last knot.
    """

    data: SortedColumns
    coreset: Columns
    column: Array
    knots: Array
    edges: Array
    table: Array
    unbounded: Array
    lists_data: bool

    @classmethod
    def whole_space(cls, data: SortedColumns, coreset: Columns) -> Grid:
        lists_data = len(data.values) <= MAX_LISTED_VALUES
        every = np.arange(data.d)
        parts = [_listed(coreset)]
        parts += [_listed(data)] if lists_data else [(every, data.least), (every, data.greatest)]
        column, knots = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((knots, column))
        column, knots = _distinct(column[order], knots[order])
        data_line = data.line(column, data.rank(column, knots))
        coreset_line = coreset.line(column, coreset.rank(column, knots))
        table = _entries(data, coreset, column, knots, data_line, coreset_line)
        edges = column.searchsorted(np.arange(data.d + 1))
        unbounded = np.ones((2, data.d), bool)
        return cls(data, coreset, column, knots, edges, table, unbounded, lists_data)

    @property
    def error(self) -> float:
        """ρ: no computed F or G is further than this, relatively, from the true one."""
        return self.data.error + self.coreset.error + (self.data.d + 8) * ROUNDOFF

    @property
    def margin(self) -> float:
        """κ: what `peak` may miss, with room for the few operations of the caller's test."""
        return 8 * self.error

    def point(self, position: Array) -> Point:
        every = np.arange(self.data.d)
        position = position.astype(np.result_type(position, self.knots))
        f, g = self.data.cost(every, position), self.coreset.cost(every, position)
        return Point.of(position, f, g)

    def moved(self, point: Point, i: int, to: Any) -> Point:
        """The point with coordinate i replaced."""
        position, f, g = point.position.copy(), point.f.copy(), point.g.copy()
        position[i] = to
        f[i], g[i] = self._entry(i, position[i])[:2]
        return Point.of(position, f, g)

    def peak(self, a: float, b: float) -> Point:
        """Where a·F + b·G is greatest. If the box is unbounded, a + b must not be positive.

        The true maximum is at most a·F + b·G + 6ρ·(|a|·F + |b|·G), in the point's computed costs.
        """
        error = self.error
        knots, f, g = self.knots, self.table[0], self.table[1]
        if a < 0 and not self.lists_data:
            knots, f, g = self._with_quantiles((b + error * abs(b)) / (-a * (1 - error)))
        gain = (a + 4 * error * abs(a)) * f + (b + 4 * error * abs(b)) * g
        starts = self.edges[:-1]
        ties = (gain == np.maximum.reduceat(gain, starts)[self.column]).nonzero()[0]
        best = ties if len(ties) == len(starts) else ties[ties.searchsorted(starts)]
        return Point.of(knots[best], f[best], g[best])

    def is_inside(self, i: int, position: Any) -> bool:
        """Whether a cut here leaves something on both sides."""
        above_first = self.unbounded[0, i] or position > self.knots[self.edges[i]]
        below_last = self.unbounded[1, i] or position < self.knots[self.edges[i + 1] - 1]
        return bool(above_first and below_last)

    def cut(self, i: int, at: Any) -> tuple[Grid, Grid]:
        """The parts of the box with coordinate i at most `at`, and at least `at`."""
        start, stop = self.edges[i : i + 2]
        own = self.knots[start:stop]
        entry = self._entry(i, at)[:, None]

        def without(first: int, last: int, side: int) -> Grid:
            edges, unbounded = self.edges.copy(), self.unbounded.copy()
            edges[i + 1 :] += 1 - (last - first)
            unbounded[side, i] = False
            return replace(
                self,
                column=np.concatenate([self.column[:first], [i], self.column[last:]]),
                knots=np.concatenate([self.knots[:first], [at], self.knots[last:]]),
                table=np.concatenate([self.table[:, :first], entry, self.table[:, last:]], axis=1),
                edges=edges,
                unbounded=unbounded,
            )

        below = without(start + own.searchsorted(at, "left"), stop, 1)
        return below, without(start, start + own.searchsorted(at, "right"), 0)

    def _entry(self, i: int, x: Any) -> Array:
        data, coreset = self.data, self.coreset
        return _entries(data, coreset, i, x, data.line_at(i, x), coreset.line_at(i, x))

    def _with_quantiles(self, ratio: float) -> tuple[Array, Array, Array]:
        """Move each knot up to where F's slope is `ratio` times G's, if that is before the next."""
        f, g, f_slope, g_slope, g_height = self.table
        level = ratio * g_slope[:-1]
        crosses = (f_slope[:-1] < level) & (level < f_slope[1:])
        crosses[self.edges[1:-1] - 1] = False
        at = crosses.nonzero()[0]
        column = self.column[at]
        rank = self.data.quantile(column, level[at])
        x = self.data.values[self.data.start[column] + rank - 1]
        inside = (self.knots[at] < x) & (x < self.knots[at + 1])
        at, column, rank, x = at[inside], column[inside], rank[inside], x[inside]
        knots, f, g = self.knots.copy(), f.copy(), g.copy()
        knots[at] = x
        f[at] = self.data.on_line(column, x, *self.data.line(column, rank))
        g[at] = self.coreset.on_line(column, x, g_slope[at], g_height[at])
        return knots, f, g


def _entries(
    data: SortedColumns, coreset: Columns, column: Any, x: Any, data_line: Any, coreset_line: Any
) -> Array:
    f, g = data.on_line(column, x, *data_line), coreset.on_line(column, x, *coreset_line)
    return np.array([f, g, data_line[0], *coreset_line])


def _listed(columns: SortedColumns) -> tuple[Array, Array]:
    order = np.argsort(columns.start)
    return _distinct(np.repeat(order, columns.length[order]), columns.values)


def _distinct(column: Array, values: Array) -> tuple[Array, Array]:
    is_new = np.ones(len(column), bool)
    is_new[1:] = (values[1:] != values[:-1]) | (column[1:] != column[:-1])
    return column[is_new], values[is_new]
