"""The ℓ1 audit of a Parquet file that need not fit in memory."""

from __future__ import annotations

from collections.abc import Iterator

from stable_coresets.auditing.auditor import Auditor
from stable_coresets.auditing.l1.comparison import SortedData
from stable_coresets.auditing.l1.spilled import SpilledColumns
from stable_coresets.core.arrays import as_weights
from stable_coresets.core.coordinates import Coordinates
from stable_coresets.io.large.columnwise import DatasetOnDisk
from stable_coresets.l1.columns import Columns
from stable_coresets.metrics import metric_for


class ColumnwiseAuditor(Auditor):
    """An `Auditor` of what `io.read_by_column` returns, which holds one column at a time.

    The sorted columns take 9 bytes a value in the temporary folder, or 24 with weights.
    """

    def __init__(self, data: DatasetOnDisk) -> None:
        self.metric, self._data = metric_for("l1"), _SpilledData(data)
        self.n, self.d = data.file.shape


class _SpilledData(SortedData):
    def __init__(self, data: DatasetOnDisk) -> None:
        self.n, self.d = data.file.shape
        self._coordinates = Coordinates(self.d, data.columns, None)
        self._columns = SpilledColumns(_sorted(data))


def _sorted(data: DatasetOnDisk) -> Iterator[Columns]:
    weights, columns = as_weights(data.weights, data.file.shape[0], "weights"), data.file.columns()
    for name in data.columns:
        label = f"column {name!r} of the data"
        yield Columns.of(next(columns)[:, None], weights, label)
