"""Part of a file as points, which remembers where each came from and what else its row holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from stable_coresets.core.arrays import Array, is_sparse
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import numbers_in
from stable_coresets.io.tables.names import numbered, positions
from stable_coresets.io.tables.selection import from_matrix, from_table
from stable_coresets.io.tables.table import CellTable, Matrix


class Row(NamedTuple):
    """`number` counts the file's data rows from 0, the dropped ones too."""

    number: int
    point: Any
    others: Sequence[str]


@dataclass(frozen=True)
class Batch:
    """Point k of `data` is row `kept[k]` of the part, whose first row is the file's `start`.

    `cells` reads the columns `others`, which are no coordinates, while the file is open.
    """

    data: Dataset
    kept: Array
    others: Sequence[str]
    cells: Callable[[Array], Sequence[Sequence[str]]]
    start: int = 0

    def take(self, chosen: Array) -> list[Row]:
        points: Any = self.data.points[chosen]
        dense = points.toarray() if is_sparse(points) else points
        rows = self.kept[chosen]
        cells = self.cells(rows) if self.others else [()] * len(rows)
        return list(map(Row, (rows + self.start).tolist(), map(np.copy, dense), cells))

    def below(self, count: int) -> Batch:
        """The batch that is left when the first `count` rows of the part are removed."""
        cut, data = int(np.searchsorted(self.kept, count)), self.data
        rest = replace(
            data,
            points=data.points[cut:],
            weights=None if data.weights is None else data.weights[cut:],
            dropped_rows=data.dropped_rows - (count - cut),
        )
        return replace(self, data=rest, kept=self.kept[cut:])


def batch_of(source: CellTable | Matrix, options: ReadOptions, start: int = 0) -> Batch:
    is_table = isinstance(source, CellTable)
    data = (
        from_table(source, options)
        if isinstance(source, CellTable)
        else from_matrix(source, options)
    )
    names = source.names if isinstance(source, CellTable) else numbered(source.shape[1])
    coordinates = set(data.columns)
    others = [k for k, name in enumerate(names) if name not in coordinates]
    cells = partial(_table_cells if is_table else _matrix_cells, source, others)
    return Batch(
        replace(data, missing=None), data.file_rows, [names[k] for k in others], cells, start
    )


def incomplete_rows(source: CellTable | Matrix, like: Dataset) -> Array:
    """Which rows have a gap in a column that `like` uses."""
    names = source.names if isinstance(source, CellTable) else numbered(source.shape[1])
    used = positions([*like.columns, *filter(None, [like.weights_column])], names)
    gaps: Any
    if isinstance(source, CellTable):
        columns = numbers_in(source, used, set(used)).values()
        gaps = np.any([c.missing for c in columns if not isinstance(c, str)], axis=0)
    else:
        with np.errstate(invalid="ignore"):  # 0·x is NaN unless x is finite.
            gaps = np.isnan((source[:, used] * 0).sum(axis=1))
    return np.asarray(gaps)


def _table_cells(table: Any, columns: list[int], rows: Array) -> list[Sequence[str]]:
    cells = ", ".join(f"coalesce(c{k}::VARCHAR, '')" for k in columns)
    found = table.database.execute(
        f"SELECT row, {cells} FROM (SELECT row_number() OVER () - 1 AS row, * FROM cells) "
        "WHERE row IN (SELECT unnest(?))",
        [np.unique(rows).tolist()],
    ).fetchall()
    by_row = {row[0]: row[1:] for row in found}
    return [by_row[row] for row in rows.tolist()]


def _matrix_cells(matrix: Any, columns: list[int], rows: Array) -> list[Sequence[str]]:
    block = matrix[rows][:, columns]
    return [
        list(map(str, row)) for row in (block.toarray() if is_sparse(block) else block).tolist()
    ]
