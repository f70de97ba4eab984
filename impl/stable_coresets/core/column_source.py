"""Points that stay in a file, and are read one column at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from stable_coresets.core.arrays import Array


@runtime_checkable
class ColumnSource(Protocol):
    """What the ℓ1 audit and its certificate need of data that does not fit in memory."""

    @property
    def shape(self) -> tuple[int, int]:
        """The number of points, and of coordinates."""

    @property
    def columns(self) -> tuple[str, ...]:
        """The name of each coordinate."""

    @property
    def weights(self) -> Array | None:
        """One for each point, or None if all count the same."""

    def read_column(self, k: int) -> Array:
        """Coordinate k of every point, as doubles."""

    def read_columns(self) -> Iterator[Array]:
        """Each coordinate in turn."""
