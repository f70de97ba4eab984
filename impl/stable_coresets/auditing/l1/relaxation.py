"""The Lagrangian upper bound on t = F(x)/F(y), subject to G(x) ≤ (1+ε)·G(y), over one box.

Each pair of centers demands t ≥ [F(x) + λ·((1+ε)·G(y) − G(x))] / F(y), a line in the multiplier λ.
The lowest point above all lines is found by adding the line that is most violated, until none is.
"""

from __future__ import annotations

from typing import NamedTuple

from stable_coresets.auditing.l1.grid import Grid, Point

_LARGEST_MULTIPLIER = 1e30
_PATIENCE = 50

Pair = tuple[Point, Point]
# The ranges of x and y. For a weak coreset y stands still, with the costs opt(P) and opt(Q).
Box = tuple[Grid, Grid | Point]


class Line(NamedTuple):
    """t ≥ height + slope·λ, rounded up. It falls if the pair breaks the constraint."""

    height: float
    slope: float
    pair: Pair | None = None


class Relaxation(NamedTuple):
    """`multiplier` proves `ratio`. The two lines meet there; none falls if λ is at its least."""

    multiplier: float
    ratio: float
    falling: Line | None
    rising: Line
    lines: list[Line]


def relax(box: Box, factor: float, goal: float, slack: float, known: list[Line]) -> Relaxation:
    """The least provable ratio to within `slack`, but no less than `goal`. `factor` is 1+ε."""
    xs, ys = box
    up, down = 1 + xs.margin, 1 - xs.margin
    # Far away F and G both have slope 1, so there λ ≥ 1 for x, and λ·(1+ε) ≤ t for y.
    least = float(xs.unbounded.any())
    limits = [Line(goal - slack, 0.0)]
    if isinstance(ys, Grid) and ys.unbounded.any():
        limits.append(Line(0.0, factor * up))
    lines = list(known)
    while True:
        multiplier, ratio, falling, rising = _lowest(limits + lines, least)
        ratio = goal if ratio <= goal - slack / 2 else ratio + slack
        x = xs.peak(1.0, -multiplier)
        y = ys.peak(-ratio, multiplier * factor) if isinstance(ys, Grid) else ys
        scale = y.F * down
        line = Line(x.F * up / scale, (factor * y.G * up - x.G * down) / scale, (x, y))
        if line.height + multiplier * line.slope <= ratio:
            return Relaxation(multiplier, ratio, falling, rising, lines)
        lines.append(line)
        if len(lines) > len(known) + _PATIENCE:
            slack *= 4


def _lowest(lines: list[Line], least: float) -> tuple[float, float, Line | None, Line]:
    """The lowest point above the lines with λ ≥ `least`, and the lines that meet there."""
    rising = [line for line in lines if line.slope >= 0]
    multiplier, falling = least, None
    for line in lines:
        height, slope, _ = line
        if slope < 0:
            crossing = min([(height - other[0]) / (other[1] - slope) for other in rising])
            if crossing > multiplier:
                multiplier, falling = min(crossing, _LARGEST_MULTIPLIER), line
    ratio = max([line[0] + multiplier * line[1] for line in lines])
    return multiplier, ratio, falling, max(rising, key=lambda line: line[0] + multiplier * line[1])
