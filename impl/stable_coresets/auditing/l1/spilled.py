"""Sorted columns in a temporary file, of which one at a time is mapped into memory.

The kernel may ask for any quantile of the data, so no summary smaller than a column gives the same
bounds. Each look-up goes to that column's own `Columns`, and reads only the pages that it needs.
"""

from __future__ import annotations

import mmap
import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable
from typing import Any, Literal

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.auditing.l1.grid import MAX_LISTED_VALUES
from stable_coresets.core.arrays import Array
from stable_coresets.l1.columns import Columns, SortedColumns


class SpilledColumns(SortedColumns):
    """Made from a `Columns` of one coordinate for each coordinate."""

    def __init__(self, columns: Iterable[Columns]) -> None:
        self._store, self.error = _ColumnStore(), 0.0
        lengths, summaries = [], []
        for one in columns:
            self._store.append(one)
            lengths.append(one.length[0])
            summaries.append(np.r_[one.median, one.upper_median, one.least, one.greatest, one.opt])
            self.error = max(self.error, one.error)
            del one  # Frees this column before the next is read.
        self.median, self.upper_median, self.least, self.greatest, self.opt = np.stack(summaries, 1)
        self.d, self.length = len(lengths), np.array(lengths)
        self.start = np.cumsum(self.length) - self.length
        values = _Values(self._store, self.start, int(self.length.sum()))
        self.values = values if len(values) > MAX_LISTED_VALUES else values[np.arange(len(values))]

    def rank(self, column: Array, x: Array, side: Literal["left", "right"] = "right") -> Array:
        return self._store.look_up(lambda one, first, x: one.rank(first, x, side), column, x)

    def share(self, column: Any, rank: Any) -> Any:
        return self._store.look_up(Columns.share, column, rank)

    def line(self, column: Any, rank: Any) -> tuple[Any, Any]:
        slope, height = self._store.look_up(Columns.line, column, rank)
        return slope, height

    def line_at(self, column: int, x: Any) -> tuple[float, float]:
        return self._store[column].line_at(0, x)

    def quantile(self, column: Array, slope: Array) -> Array:
        return self._store.look_up(Columns.quantile, column, slope)


class _ColumnStore:
    """Pickled `Columns`, whose arrays are mapped back from a file without being read whole.

    The file has no name, so nothing is left behind however the process ends.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._entries: list[tuple[bytes, list[tuple[int, int]]]] = []

    def append(self, one: Columns) -> None:
        buffers: list[pickle.PickleBuffer] = []
        pickled, spans = pickle.dumps(one, 5, buffer_callback=buffers.append), []
        try:
            for rest in (buffer.raw() for buffer in buffers):
                spans.append((self._file.seek(-self._file.tell() % 64, 1), len(rest)))
                while rest:
                    rest = rest[self._file.write(rest) :]
        except OSError as error:
            raise InputError(
                f"the sorted columns cannot be kept in {tempfile.gettempdir()}: {error.strerror}; "
                "set TMPDIR to a folder with room"
            ) from error
        self._entries.append((pickled, spans))

    def __getitem__(self, column: int) -> Columns:
        pickled, spans = self._entries[column]
        first = spans[0][0] - spans[0][0] % mmap.ALLOCATIONGRANULARITY
        length = max(start + size for start, size in spans if size) - first
        view = memoryview(
            mmap.mmap(self._file.fileno(), length, access=mmap.ACCESS_READ, offset=first)
        )
        buffers = [view[start - first :][:size] for start, size in spans]
        one: Columns = pickle.loads(pickled, buffers=buffers)
        return one

    def look_up(
        self, method: Callable[[Columns, Array, Array], Any], column: Array, at: Array
    ) -> Array:
        """The answers of each column about its part of `at`. `column` must be ascending."""
        starts = np.flatnonzero(np.diff(column)) + 1
        owners = column[np.r_[0, starts]] if len(column) else [0]
        answers = [
            method(self[owner], np.zeros(len(part), np.intp), part)
            for owner, part in zip(owners, np.split(at, starts), strict=True)
        ]
        return np.concatenate(answers, axis=-1)


class _Values:
    """The sorted values of all columns, end to end, for look-ups by position."""

    def __init__(self, store: _ColumnStore, start: Array, count: int) -> None:
        self._store, self._start, self._count = store, start, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, places: Any) -> Any:
        column = self._start.searchsorted(np.ravel(places), "right") - 1
        within = np.ravel(places) - self._start[column]
        found = self._store.look_up(lambda one, _, at: one.values[at], column, within)
        return found.reshape(np.shape(places))[()]
