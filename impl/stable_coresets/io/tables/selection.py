"""Which columns and rows of a table are used, leaving nothing out silently."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.structure import Tally, is_total_row, row_numbers
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import Numbers
from stable_coresets.io.tables.exactness import exact_array
from stable_coresets.io.tables.names import folded, listed, positions


@dataclass(frozen=True)
class Choice:
    """The columns that are used, by `positions` and by name. `Dataset` explains the rest."""

    positions: list[int]
    columns: tuple[str, ...]
    named: bool
    weights_column: str | None
    skipped: Mapping[str, str]
    dropped_rows: int

    def dataset(
        self, points: Any, weights: Array | None, missing: Array | None, notes: Iterable[str]
    ) -> Dataset:
        account = {name: value for name, value in vars(self).items() if name != "positions"}
        return Dataset(points, weights=weights, missing=missing, notes=tuple(notes), **account)


class Selector:
    """Sees a table once, whole or in parts and a column at a time, and keeps none of it.

    `wanted` are the columns to show it, of which the `required` must be numbers. `labels` are no
    coordinates unless they are named as such. `weights` are those of the last part's kept rows.
    """

    def __init__(
        self,
        names: Sequence[str],
        options: ReadOptions,
        named: bool = True,
        labels: Sequence[int] = (),
    ) -> None:
        self._names, self._options, self._named, self._labels = names, options, named, labels
        self.weighting = positions([] if options.weights is None else [options.weights], names)
        if options.columns is None:
            self.candidates = [k for k in range(len(names)) if k not in (*self.weighting, *labels)]
        else:
            self.candidates = positions(options.columns, names)
        if set(self.weighting) & set(self.candidates):
            raise InputError(f"column {options.weights!r} cannot be both coordinates and weights")
        if not self.candidates:
            raise InputError("no column is left to use as points")
        self.wanted = self.candidates + self.weighting
        self.required = set(self.weighting if options.columns is None else self.wanted)
        self.weights: Array | None = None
        self.rows = self._dropped = self._first_gap = 0
        self._has_weight = False
        self._skipped: dict[int, str] = {}
        self._tallies: dict[int, Tally] = {}
        self._gappy: set[int] = set()

    def add(
        self,
        rows: int,
        columns: Iterable[tuple[int, Numbers | str]],
        gaps: Iterable[tuple[int, Array]] = (),
    ) -> NDArray[np.bool_]:
        """The next part. Gives its rows that have a gap in these columns, or in other `gaps`."""
        missing, weights = np.zeros(rows, bool), None
        for k, column in columns:
            if isinstance(column, str):
                if self._skipped.get(k, "empty") == "empty":
                    self._skipped[k] = column
                continue
            self._tally(k, column)
            self._mark(missing, k, column.missing)
            if k in self.weighting:
                weights = column.values
        for k, gap in gaps:
            self._mark(missing, k, gap)
        if weights is not None:
            self.weights = checked_weights(weights, missing, self.rows)
            self._has_weight |= bool(self.weights.any())
        if missing.any() and not self._dropped:
            self._first_gap = self.rows + int(missing.argmax()) + 1
        self._dropped += int(missing.sum())
        self.rows += rows
        return missing

    def finish(self, is_table: bool = True) -> Choice:
        """Totals and row numbers are looked for in a table, and not in a matrix."""
        if self.rows == 0:
            raise InputError("it is empty: there are no rows of data")
        names, used = self._names, [k for k in self.candidates if k not in self._skipped]
        if is_table and self._options.columns is None:
            columns = {names[k]: self._tallies[k] for k in used}
            numbering = row_numbers(columns, self._options.keep_counters)
            self._skipped |= {k: numbering[names[k]] for k in used if names[k] in numbering}
            used = [k for k in used if k not in self._skipped]
        if not used:
            raise InputError(f"it has no numeric column to use as points among {listed(names)}")
        tallies = (self._tallies[k] for k in used + self.weighting)
        if is_table and self._options.skip_footer is None and is_total_row(tallies):
            raise InputError(
                "its last row is the sum of those above it; pass --skip-footer 1 to leave it "
                "out, or --skip-footer 0 if it is a point"
            )
        self._refuse_gaps()
        if self.weighting and not self._has_weight:
            raise InputError("its weights are all zero, so the set is empty")
        unused = sorted(set(range(len(names))) - {*used, *self.weighting, *self._labels})
        skipped = {names[k]: self._skipped.get(k, "not asked for") for k in unused}
        weights_column = names[self.weighting[0]] if self.weighting else None
        chosen = tuple(names[k] for k in used)
        return Choice(used, chosen, self._named, weights_column, skipped, self._dropped)

    def _tally(self, k: int, column: Numbers) -> None:
        if k in self._skipped:
            raise InputError(
                f"column {self._names[k]!r} is {self._skipped[k]} at first and has numbers later; "
                "say which columns to use with --columns"
            )
        values = column.values
        if column.missing.any():
            values = np.where(column.missing, np.nan, values)
        self._tallies.setdefault(k, Tally()).add(values)
        self.required.add(k)
        if self._options.keep_counters and folded(self._names[k]) == "index":
            self._tallies[k].rises_by_one = np.unique(values).size == values.size

    def _mark(self, missing: Array, k: int, gap: Array) -> None:
        if gap.any():
            missing |= gap
            self._gappy.add(k)

    def _refuse_gaps(self) -> None:
        count, culprits = self._dropped, listed([self._names[k] for k in sorted(self._gappy)], 5)
        if count and not self._options.drop_missing:
            raise InputError(
                f"{count:,} of {self.rows:,} rows {'has' if count == 1 else 'have'} a missing, NaN "
                f"or infinite value (in column {culprits}), first data row {self._first_gap:,}; "
                "--drop-missing leaves such rows out"
            )
        if count == self.rows:
            raise InputError(f"it is empty after --drop-missing (see column {culprits})")


def checked_weights(values: Array, missing: Array, start: int = 0) -> Array:
    """Those of the rows that are kept. `start` data rows come before these."""
    negative = np.flatnonzero((values < 0) & ~missing)
    if negative.size:
        row = negative[0]
        raise InputError(f"data row {start + row + 1:,} has the negative weight {values[row]}")
    weights = exact_array(values[~missing])
    if weights.dtype.kind == "i":
        raise InputError("a weight is an integer that a double would round; scale the weights")
    return weights
