"""A data frame is held to the rules of a file. An array has no names, and is taken as it is."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, PointMatrix, column_names
from stable_coresets.core.structure import Tally, is_total_row, row_numbers


def check_table(table: PointMatrix) -> None:
    """Refuses a total row or a column of row numbers, if the table came from a frame."""
    if table.names is not None:
        _check(zip(table.names, table.matrix.T, strict=True), table.label, keep_numbers=False)


def check_frame(points: Any, label: str, keep_numbers: bool = False) -> None:
    """The same for the frame itself. Whoever only copies its rows may `keep_numbers`."""
    if (names := column_names(points)) is not None:
        _check(((name, np.asarray(points[name])) for name in names), label, keep_numbers)


def _check(columns: Iterable[tuple[Hashable, Array]], label: str, keep_numbers: bool) -> None:
    """A file's report says which columns were skipped. Here nothing would, so they are refused."""
    tallies = {str(name): Tally().add(_numbers(column)) for name, column in columns}
    numbering = row_numbers(tallies)
    if numbering and not keep_numbers:
        name, reason = next(iter(numbering.items()))
        raise InputError(
            f"column {name[:60]!r} of {label} is no data ({reason}); drop it, or pass an array "
            "such as .to_numpy() to use every column"
        )
    if is_total_row(tally for name, tally in tallies.items() if name not in numbering):
        raise InputError(
            f"the last row of {label} is the sum of those above it; drop it, or pass an array "
            "such as .to_numpy() if it is a point"
        )


def _numbers(column: Array) -> Array:
    """A column of words is all gaps."""
    try:
        if column.ndim == 1 and column.dtype.kind in "biufOU":
            return column.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    return np.full(len(column), np.nan)
