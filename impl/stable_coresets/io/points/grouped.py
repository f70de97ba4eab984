"""Reads points together with the columns that say which groups each row is in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreset_theory.errors import InputError
from stable_coresets.io.coreset_file import refuse_own_columns
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.words import tidy
from stable_coresets.io.reading import blamed_on, is_matrix, open_source
from stable_coresets.io.tables.cells import ERROR_CELLS
from stable_coresets.io.tables.names import in_order, listed, near_twins, positions
from stable_coresets.io.tables.selection import from_table, rows_kept
from stable_coresets.io.tables.table import CellTable

MAX_GROUPS = 500


@dataclass(frozen=True)
class GroupedDataset:
    """`groups` is a 0/1 matrix with a row for each point. Its columns' `names` read `sex=Male`."""

    data: Dataset
    groups: NDArray[np.int8]
    names: tuple[str, ...]

    @property
    def points(self) -> Any:
        return self.data.points


def read_grouped(
    path: str | Path, group_columns: Sequence[str], options: ReadOptions | None = None
) -> GroupedDataset:
    """Each value of each group column is a group. A blank or an error cell is missing."""
    path, options = Path(path), options or ReadOptions()
    with blamed_on(path):
        if not group_columns:
            raise InputError("name at least one group column")
        if is_matrix(path):
            raise InputError("groups are read from a table, not from a matrix")
        with open_source(path, options) as table:
            assert isinstance(table, CellTable)
            return _from_table(table, positions(group_columns, table.names), options)


def _from_table(table: CellTable, grouping: list[int], options: ReadOptions) -> GroupedDataset:
    titles = [table.names[k] for k in grouping]
    # Unless they are asked for as numbers too, group columns are hidden from the choice of points.
    asked = positions([*(options.columns or ())], table.names)
    asked += positions([options.weights] if options.weights else [], table.names)
    hidden = set(grouping) - set(asked)
    types = ["varchar" if k in hidden else kind for k, kind in enumerate(table.types)]
    data = from_table(replace(table, types=types), options)
    refuse_own_columns(data)
    present = np.zeros(data.points.shape[0] + data.dropped_rows, dtype=bool)
    present[data.file_rows] = True
    codes, values = zip(*(_coded(table, k) for k in grouping), strict=True)
    blank = [code < 0 for code in codes]
    culprits = [title for title, gaps in zip(titles, blank, strict=True) if gaps.any()]
    missing = np.logical_or.reduce([~present, *blank])
    rows_kept(missing, culprits, options)
    kept = ~missing[present]
    data = replace(
        data,
        points=data.points[kept],
        weights=None if data.weights is None else data.weights[kept],
        skipped={name: why for name, why in data.skipped.items() if name not in titles},
        dropped_rows=int(missing.sum()),
        missing=missing,
    )
    blocks = [c[~missing, None] == np.arange(len(v)) for c, v in zip(codes, values, strict=True)]
    names = [f"{title}={value}" for title, v in zip(titles, values, strict=True) for value in v]
    if twins := near_twins(names):
        data = replace(data, notes=(*data.notes, f"alike, but kept apart: {listed(twins, 6)}"))
    return GroupedDataset(data, np.hstack(blocks).astype(np.int8), tuple(names))


def _coded(table: CellTable, k: int) -> tuple[NDArray[Any], list[str]]:
    """Each row's place among the column's values, or −1 for a blank, and those values."""
    cell, name = f"trim(c{k}::VARCHAR)", table.names[k]
    query = f"SELECT DISTINCT {cell} FROM cells WHERE {cell} <> '' LIMIT {MAX_GROUPS + 1}"
    written = [value for (value,) in table.database.execute(query).fetchall()]
    meant = ["" if value.lower() in ERROR_CELLS else tidy(value) for value in written]
    values = in_order(set(meant) - {""})
    if not values:
        raise InputError(f"the group column {name!r} is empty")
    if len(written) > MAX_GROUPS:
        raise InputError(f"the group column {name!r} has over {MAX_GROUPS} values; bin them")
    query = f"SELECT coalesce(list_position(?, {cell}), 0) AS code FROM cells"
    places = np.array([-1, *(values.index(value) if value else -1 for value in meant)])
    return places[table.database.execute(query, [written]).fetchnumpy()["code"]], values
