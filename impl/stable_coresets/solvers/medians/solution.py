"""What the solver of one metric finds, before its center is costed and decoded as a `Median`."""

from __future__ import annotations

from dataclasses import dataclass

from stable_coresets.metrics import Points


@dataclass(frozen=True)
class Solution:
    """One encoded center. No center costs less than `floor`.

    An `exact` method needs no floor: its center is optimal, up to the rounding of the costs.
    """

    center: Points
    method: str
    exact: bool = False
    floor: float = 0.0
