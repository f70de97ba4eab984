"""Strong and RCDA: the supremum of |F(x) − G(x) − C| / F(x), by Dinkelbach's iteration."""

from __future__ import annotations

from stable_coresets.auditing.l1.grid import Grid
from stable_coresets.core.arrays import Array
from stable_coresets.core.report import Bound

_STEP = 1e-10


def relative_error(grid: Grid, reference: Array | None) -> Bound[Array]:
    """C is 0 for a strong coreset, and F(μ) − G(μ) for RCDA with reference μ. Needs opt(P) > 0."""
    offset = scale = 0.0
    if reference is not None:
        mu = grid.point(reference)
        offset, scale = mu.F - mu.G, mu.F + mu.G
    margin = grid.margin
    lower, upper, witness = 0.0, 0.0, grid.data.median
    for sign in (-1, 1):
        while True:
            x = grid.peak(sign - upper, -sign)
            gap, rounding_error = sign * (x.F - x.G - offset), margin * (x.F + x.G + scale)
            if (reached := (gap - rounding_error) / (x.F * (1 + margin))) > lower:
                lower, witness = reached, x.position
            needed = (gap + rounding_error) / (x.F * (1 - margin))
            if needed <= upper:
                break
            upper = needed + _STEP * max(1.0, needed / 1000)
    return Bound(lower, upper, witness)
