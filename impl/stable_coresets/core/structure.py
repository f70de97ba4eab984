"""Two things that are in tables but are no data: a row of totals, and a column of row numbers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

MIN_COUNTED_ROWS = 20
_INDEX_NAMES = {"(column 1)", "unnamed: 0", "__index_level_0__"}
_GLANCE = 64


@dataclass
class Tally:
    """What both rules need of a column, which may come in parts. A gap is NaN.

    `total`, `low`, `high` and `summands` are of the nonzero numbers above the `last`.
    """

    rows: int = 0
    is_whole: bool = True
    rises_by_one: bool = True
    last: float = math.nan
    total: float = 0.0
    low: float = math.inf
    high: float = -math.inf
    summands: int = 0

    def add(self, part: NDArray[Any]) -> Tally:
        values = np.append(self.last, part) if self.rows else np.asarray(part, dtype=float)
        self.rows += len(part)
        self.last = float(values[-1]) if values.size else math.nan
        with np.errstate(all="ignore"):
            for some in (values[:_GLANCE], values):  # A few rows settle most columns.
                self.is_whole = self.is_whole and np.array_equal(some, np.floor(some))
                rises = self.rises_by_one and self.is_whole
                self.rises_by_one = rises and bool((np.diff(some) == 1).all())
            above = values[:-1]
            counted = np.isfinite(above) & (above != 0)
            above = above if counted.all() else above[counted]
            self.total += float(above.sum())
        self.low = float(above.min(initial=self.low))
        self.high = float(above.max(initial=self.high))
        self.summands += above.size
        return self

    @property
    def counts_rows(self) -> bool:
        return self.rises_by_one and self.rows >= MIN_COUNTED_ROWS

    @property
    def ends_in_sum(self) -> bool:
        """A sum far above its terms may be off by their rounding, as 33.3 × 3 is from 100."""
        stands_out = not self.is_whole and abs(self.last) > 2.5 * max(-self.low, self.high)
        return math.isclose(self.last, self.total, rel_tol=2e-3 if stands_out else 1e-9)

    @property
    def additions(self) -> int:
        """How many additions the last number bears out. Some sums come about by chance."""
        is_progression = self.summands == 2 and self.high == 2 * self.low
        is_typical = self.is_whole and self.low <= self.last <= self.high < self.low + 20
        if self.last == 0 or is_progression or is_typical:
            return 0
        return self.summands - 1


def is_total_row(tallies: Iterable[Tally]) -> bool:
    """Two additions must come out right, or three if some column does not add up."""
    filled = [tally for tally in tallies if math.isfinite(tally.last) and not tally.rises_by_one]
    sums = [tally for tally in filled if tally.ends_in_sum]
    return sum(tally.additions for tally in sums) >= (2 if len(sums) == len(filled) else 3)


def is_saved_index(name: str, tally: Tally) -> bool:
    """Whole numbers under a name that pandas or R gives an index. Data may be called "index"."""
    name = name.lower()
    return tally.is_whole and (name in _INDEX_NAMES or (name == "index" and tally.rises_by_one))


def row_numbers(columns: Mapping[str, Tally], keep_counters: bool = False) -> dict[str, str]:
    """The columns that number the rows, and how. Counters are data if nothing else is."""
    indices = [name for name, tally in columns.items() if is_saved_index(name, tally)]
    counters = [name for name in columns if columns[name].counts_rows and name not in indices]
    if keep_counters or len(indices) + len(counters) == len(columns):
        counters = []
    reasons = dict.fromkeys(indices, "a saved row index")
    return reasons | dict.fromkeys(counters, "only counts the rows")
