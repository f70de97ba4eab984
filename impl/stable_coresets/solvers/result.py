"""A median, with what is proved about it."""

from __future__ import annotations

from dataclasses import dataclass, field

from stable_coresets.core.report import Center

# A smaller gap is put down to rounding.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Guarantee:
    """The center is within 1 + `eps` of the optimum of a sample of `size` points.

    Every such center is proved to be within 1 + `eta` of the optimum of the whole data.
    `eta` is infinite where nothing was proved.
    """

    size: int
    eps: float
    eta: float


@dataclass(frozen=True)
class Median:
    """`cost` is the average distance from the whole data. No center costs below `lower_bound`.

    `optimal` says that no center is cheaper but for rounding. `guarantee` is None unless the
    center comes from a sample. For Kendall, `names` spells the ranking and `rule` covers ties.
    """

    center: Center
    cost: float
    lower_bound: float
    method: str
    optimal: bool
    guarantee: Guarantee | None = None
    names: tuple[str, ...] | None = None
    rule: str | None = field(default=None, repr=False)

    @property
    def gap(self) -> float:
        """(cost − lower_bound) / cost, and 0 for an optimal center."""
        return 0.0 if self.optimal else (self.cost - self.lower_bound) / self.cost


def is_closed(cost: float, lower_bound: float) -> bool:
    return lower_bound >= cost * (1 - ROUNDING)
