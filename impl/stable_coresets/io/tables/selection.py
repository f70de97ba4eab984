"""From the columns of a table or a matrix to points and weights, leaving nothing out silently."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreset_theory.errors import InputError
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.limits import MAX_TABLE_COLUMNS, limit_shape
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.places import Place, PlacedError
from stable_coresets.io.tables.cells import Numbers, numbers_in
from stable_coresets.io.tables.exactness import exact_array, side_by_side
from stable_coresets.io.tables.names import folded, listed, numbered, positions
from stable_coresets.io.tables.table import CellTable, Matrix

ROW_INDEX = "a saved row index"
NOT_CHOSEN = "not asked for"
_INDEX_NAMES = {"(column 1)", "unnamed: 0", "index", "__index_level_0__"}


def from_table(table: CellTable, options: ReadOptions) -> Dataset:
    names = table.names
    chosen, weighting = choose(names, options)
    [(rows,)] = table.database.execute("SELECT count(*) FROM cells").fetchall()
    if rows == 0:
        raise InputError("it is empty: there are no rows of data")
    limit_shape(rows, len(chosen), rows * len(chosen), MAX_TABLE_COLUMNS)
    skipped = not_chosen(names, chosen + weighting)
    read: dict[str, Numbers] = {}
    required = set(weighting if options.columns is None else chosen + weighting)
    for k, column in numbers_in(table, chosen + weighting, required).items():
        if isinstance(column, str):
            skipped[names[k]] = column
        elif k not in required and is_row_index(names[k], column):
            skipped[names[k]] = ROW_INDEX
        else:
            read[names[k]] = column
    if len(read) == len(weighting):
        raise InputError(f"it has no numeric column to use as points among {listed(names)}")
    missing = np.logical_or.reduce([column.missing for column in read.values()])
    culprits = [name for name, column in read.items() if column.missing.any()]
    kept = rows_kept(missing, culprits, options)
    weights_column = names[weighting[0]] if weighting else None
    weights = checked_weights(read.pop(weights_column).values, missing) if weights_column else None
    points = side_by_side({name: column.values[kept] for name, column in read.items()})
    data = Dataset(points, tuple(read), table.named, weights, weights_column, skipped)
    return replace(data, dropped_rows=int(missing.sum()), notes=table.notes, missing=missing)


def from_matrix(matrix: Matrix, options: ReadOptions) -> Dataset:
    if 0 in matrix.shape:
        raise InputError("it is empty")
    names = numbered(matrix.shape[1])
    chosen, weighting = choose(names, options)
    used = chosen + weighting
    if options.columns is not None or weighting:
        matrix = matrix[:, used]
    rows, columns = _not_finite(matrix)
    missing = np.zeros(matrix.shape[0], dtype=bool)
    missing[rows] = True
    kept = rows_kept(missing, [names[used[k]] for k in np.unique(columns)], options)
    weights = None
    if weighting:
        last = matrix[:, [len(chosen)]]
        weights = checked_weights(
            (last if isinstance(last, np.ndarray) else last.toarray())[:, 0], missing
        )
        matrix = matrix[:, : len(chosen)]
    return Dataset(
        points=matrix[kept] if missing.any() else matrix,
        columns=tuple(names[k] for k in chosen),
        named=False,
        weights=weights,
        weights_column=names[weighting[0]] if weighting else None,
        skipped=not_chosen(names, used),
        dropped_rows=int(missing.sum()),
        missing=missing,
    )


def is_row_index(name: str, column: Numbers) -> bool:
    """Whole numbers under the name that pandas or R gives an index; "index" must not repeat."""
    if folded(name) not in _INDEX_NAMES or column.missing.any() or (column.values % 1).any():
        return False
    return folded(name) != "index" or np.unique(column.values).size == column.values.size


def choose(names: Sequence[str], options: ReadOptions) -> tuple[list[int], list[int]]:
    """The positions of the candidates for coordinates, and of the weights if there are any."""
    weighting = positions([] if options.weights is None else [options.weights], names)
    if options.columns is None:
        chosen = [k for k in range(len(names)) if k not in weighting]
    else:
        chosen = positions(options.columns, names)
        if set(weighting) & set(chosen):
            raise InputError(f"column {options.weights!r} cannot be both coordinates and weights")
    if not chosen:
        raise InputError("no column is left to use as points")
    return chosen, weighting


def _not_finite(matrix: Matrix) -> tuple[NDArray[Any], ...]:
    if isinstance(matrix, np.ndarray):
        return np.nonzero(~np.isfinite(matrix))
    entries = matrix.tocoo()
    return tuple(axis[~np.isfinite(entries.data)] for axis in entries.coords)


def not_chosen(names: Sequence[str], used: list[int]) -> dict[str, str]:
    return {names[k]: NOT_CHOSEN for k in sorted(set(range(len(names))) - set(used))}


def rows_kept(
    missing: NDArray[np.bool_], culprits: list[str], options: ReadOptions
) -> NDArray[np.bool_] | slice:
    count = int(missing.sum())
    if count == 0:
        return slice(None)
    if not options.drop_missing:
        raise PlacedError(
            f"{count:,} of {missing.size:,} rows {'has' if count == 1 else 'have'} a missing, NaN "
            f"or infinite value (in column {listed(culprits, 5)}), first ",
            Place("data row", int(missing.argmax()) + 1),
            "; --drop-missing leaves such rows out",
        )
    if count == missing.size:
        raise InputError(f"it is empty after --drop-missing (see column {listed(culprits, 5)})")
    return ~missing


def checked_weights(values: NDArray[Any], missing: NDArray[np.bool_]) -> NDArray[Any]:
    negative = np.flatnonzero((values < 0) & ~missing)
    if negative.size:
        row = negative[0]
        raise PlacedError(
            Place("data row", int(row) + 1), f" has the negative weight {values[row]}"
        )
    weights = exact_array(values[~missing])
    if weights.dtype.kind == "i":
        raise InputError("a weight is an integer that a double would round; scale the weights")
    if not weights.any():
        raise InputError("its weights are all zero, so the set is empty")
    return weights
