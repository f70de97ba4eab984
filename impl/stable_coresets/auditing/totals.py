"""How much the coreset weighs beside the data, which strong and RCDA depend on."""

from __future__ import annotations

from fractions import Fraction

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.report import Totals
from stable_coresets.l1.sorting import summable_parts

# Proportions in single precision sum to 1 only this closely.
_NEAR_ONE = Fraction(1, 10**6)
# Within this ratio of totals no product in the audit overflows.
_MAX_RATIO = 1e60


def total_weight(weights: Array) -> Fraction:
    """The exact sum."""
    return sum((Fraction(float(part.sum())) for part in summable_parts(weights)), Fraction(0))


def totals_of(data_total: Fraction, weights: Array | None, rescale: bool) -> Totals:
    """Weights count as given, unless there are none, they sum to 1, or `rescale` is set."""
    if weights is None:
        return Totals(data_total, None, rescaled=True)
    total = total_weight(weights)
    totals = Totals(data_total, total, rescaled=bool(rescale) or abs(total - 1) <= _NEAR_ONE)
    if not 1 / _MAX_RATIO <= totals.ratio <= _MAX_RATIO:
        raise InputError(
            f"the total weights of coreset and data differ by a factor above {_MAX_RATIO}; if the "
            "coreset's are proportions, pass rescale=True (--rescale)"
        )
    return totals
