"""What reading a file gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Selection(Protocol):
    """Which of a file's rows and columns were chosen, wherever the points are. See `Dataset`."""

    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def columns(self) -> tuple[str, ...]: ...
    @property
    def named(self) -> bool: ...
    @property
    def weights_column(self) -> str | None: ...
    @property
    def skipped(self) -> Mapping[str, str]: ...
    @property
    def dropped_rows(self) -> int: ...
    @property
    def notes(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Dataset:
    """Points, one to a row, and an account of everything in the file that they leave out.

    `points` holds doubles, or 64-bit integers where a double would round one. `skipped` gives
    the reason for each column not used. Unless `named`, the columns are called 1, 2, 3, ….
    `missing` marks the file's data rows that were dropped, if any were.
    """

    points: NDArray[Any] | csr_array[Any, tuple[int, int]]
    columns: tuple[str, ...]
    named: bool
    weights: NDArray[Any] | None = None
    weights_column: str | None = None
    skipped: Mapping[str, str] = field(default_factory=dict)
    dropped_rows: int = 0
    notes: tuple[str, ...] = ()
    missing: NDArray[np.bool_] | None = None

    @property
    def shape(self) -> tuple[int, int]:
        """The number of points, and of coordinates."""
        return self.points.shape[0], self.points.shape[1]

    @property
    def file_rows(self) -> NDArray[np.intp]:
        """Each point's place among the file's data rows, from 0, counting the dropped ones."""
        if self.missing is None:
            return np.arange(self.points.shape[0])
        return np.flatnonzero(~self.missing)
