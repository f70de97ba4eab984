"""The lower bound: pairs of centers that satisfy G(x) ≤ (1+ε)·G(y) in exact arithmetic."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from stable_coresets.auditing.l1.grid import Grid, Point
from stable_coresets.auditing.l1.relaxation import Box, Pair, Relaxation

_FAR = 1e9
_UNDERFLOW = 1e-200


class Branching(NamedTuple):
    """Where to divide a box: a coordinate of x (center 0) or y (center 1), and places to try."""

    center: int
    coordinate: int
    places: list[Any]


class Incumbent:
    """The worst pair found so far. Its true F(x)/F(y) is at least `ratio`."""

    def __init__(self, grid: Grid, factor: float, y: Point) -> None:
        """Start from the coreset's worst median, which is feasible whatever the rounding."""
        self._grid, self._factor = grid, factor
        low, high = grid.point(grid.coreset.median), grid.point(grid.coreset.upper_median)
        is_high = high.f > low.f
        position = np.where(is_high, high.position, low.position)
        x = Point.of(position, np.maximum(low.f, high.f), low.g)
        self.pair = (x, y)
        self.ratio = max(1.0, self._ratio(self.pair))

    def go_far(self) -> None:
        """As both centers recede, the ratio tends to 1+ε."""
        x, y = self.pair
        y = self._grid.moved(y, 0, y.position[0] + _FAR * (y.F + y.G) + abs(y.position[0]))
        self._offer(self._tightened((x, y), 0, 0, side=1))

    def follow(self, box: Box, relaxation: Relaxation) -> Branching | None:
        """Make the relaxation's pairs into a witness. Its coordinate off the grid is the cut."""
        falling = None if relaxation.falling is None else relaxation.falling.pair
        rising = relaxation.rising.pair
        if falling is not None and rising is not None:
            return self._between(falling, rising)
        if falling is not None and isinstance(box[1], Grid) and box[1].unbounded.any():
            return self._outwards(falling, 1, box[1])
        if rising is not None and box[0].unbounded.any():
            return self._outwards(rising, 0, box[0])
        if rising is not None:
            self._offer(rising)
        return None

    def _between(self, infeasible: Pair, feasible: Pair) -> Branching:
        """Change one coordinate at a time, because several can tie at one multiplier."""
        (x, y), (new_x, new_y) = infeasible, feasible
        relief = np.concatenate([x.g - new_x.g, self._factor * (new_y.g - y.g)])
        order = relief.argsort()
        is_short = relief[order].cumsum() < x.G - self._factor * y.G
        steps = min(int(np.count_nonzero(is_short)), len(order) - 1)
        changed = np.zeros(len(order), bool)
        changed[order[:steps]] = True
        center, i = divmod(int(order[steps]), len(x.g))
        pair = _mixed(x, new_x, changed[: len(x.g)]), _mixed(y, new_y, changed[len(x.g) :])
        outer = x.position[i] if center == 0 else new_y.position[i]
        pair = self._tightened(pair, center, i, side=int(outer > self._grid.coreset.median[i]))
        self._offer(pair)
        ends = infeasible[center].position[i], feasible[center].position[i]
        places = [pair[center].position[i], (ends[0] + ends[1]) / 2]
        return Branching(center, i, [place for place in places if min(ends) < place < max(ends)])

    def _outwards(self, pair: Pair, center: int, grid: Grid) -> Branching:
        """Move one center along the unbounded direction that loses least."""
        ends = np.array([grid.edges[:-1], grid.edges[1:] - 1])
        gain = grid.table[0][ends] - grid.table[1][ends] - (pair[center].f - pair[center].g)
        gain = np.where(grid.unbounded, -gain if center else gain, -np.inf)
        side, i = divmod(int(gain.argmax()), grid.data.d)
        pair = self._tightened(pair, center, i, side)
        self._offer(pair)
        tight, end = pair[center].position[i], grid.knots[ends[side, i]]
        return Branching(center, i, [end, tight] if (tight > end) == side else [tight, end])

    def _offer(self, pair: Pair) -> None:
        if self._ratio(pair) <= self.ratio:
            return
        if not self._is_feasible(pair):
            x, coreset = pair[0], self._grid.coreset
            i = int((x.g - coreset.opt).argmax())
            pair = self._tightened(pair, 0, i, side=int(x.position[i] > coreset.median[i]))
        if self._is_feasible(pair) and self._ratio(pair) > self.ratio:
            self.pair, self.ratio = pair, self._ratio(pair)

    def _ratio(self, pair: Pair) -> float:
        return pair[0].F / pair[1].F * (1 - 3 * self._grid.error)

    def _is_feasible(self, pair: Pair) -> bool:
        return pair[0].G * (1 + 3 * self._grid.error) + _UNDERFLOW <= self._factor * pair[1].G

    def _tightened(self, pair: Pair, center: int, i: int, side: int) -> Pair:
        """Move one coordinate, on one side of the coreset's median, until no room is left."""
        x, y = pair
        room = self._factor * y.G - x.G * (1 + 6 * self._grid.error) - 2 * _UNDERFLOW
        cost = y.g[i] - room / self._factor if center else x.g[i] + room
        position = self._position_of(i, cost, side)
        position = np.nextafter(position, np.inf if side == center else -np.inf)
        moved = self._grid.moved(pair[center], i, position)
        return (x, moved) if center else (moved, y)

    def _position_of(self, i: int, cost: float, side: int) -> Any:
        """Where coordinate i costs the coreset this much, below (side 0) or above its medians."""
        grid, coreset = self._grid, self._grid.coreset
        start, stop = grid.edges[i : i + 2]
        knots, g = grid.knots[start:stop], grid.table[1, start:stop]
        if side:
            first = knots.searchsorted(coreset.upper_median[i])
            k = first + max(0, g[first:].searchsorted(cost, "right") - 1)
            slope = grid.table[3, start + k]
        else:
            first = knots.searchsorted(coreset.median[i])
            k = first - max(0, g[first::-1].searchsorted(cost, "right") - 1)
            slope = grid.table[3, start + k - 1] if k else -1.0
        return knots[k] + (max(0.0, cost - g[k]) / slope if slope else 0.0)


def _mixed(old: Point, new: Point, changed: Any) -> Point:
    if not changed.any():
        return old
    return Point.of(*(np.where(changed, b, a) for a, b in zip(old[:3], new[:3], strict=True)))
