"""What every experiment provides, so that one function runs it and one command reports it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from stable_coresets.io import Dataset, ReadOptions

VERSION = 1
"""Of the CSV and JSON files that an experiment writes."""


class Source(Hashable, Protocol):
    """A data set, generated or in a file. It can be hashed and pickled."""

    @property
    def name(self) -> str: ...
    @property
    def is_stand_in(self) -> bool: ...
    def read(self) -> Dataset: ...


@dataclass(frozen=True)
class Results:
    """`rows` has a dataclass for each setting, whose fields depend on the experiment."""

    experiment: Experiment
    sources: Sequence[Source]
    runs: int
    seed: int
    rows: list[Any]


@dataclass(frozen=True)
class Section:
    """The results on one source. `about` is what the JSON record adds to its description."""

    source: Source
    lines: list[str]
    about: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Summary:
    """Results as text and as plain data. `columns` are the keys of `rows` that a CSV file holds."""

    heading: list[str]
    sections: list[Section]
    legend: list[str]
    settings: dict[str, object]
    rows: list[dict[str, Any]]
    columns: list[str]


class Experiment(Protocol):
    """Each module of `named` defines one, as `EXPERIMENT`."""

    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def default_runs(self) -> int: ...
    @property
    def stand_ins(self) -> Sequence[Source]:
        """The generated data that it runs on if it is given none."""

    def sources(
        self, files: Sequence[Path], options: ReadOptions, groups: Sequence[str] | None
    ) -> Sequence[Source]:
        """The user's files, read now so that a bad one is refused before the long work."""

    def jobs(self, source: Source, runs: int, seed: int) -> Sequence[Callable[[], list[Any]]]:
        """Independent pieces of work, each of which can be pickled."""

    def rows(self, source: Source, measured: list[Any]) -> list[Any]:
        """The results on a source, from all that its jobs returned."""

    def summary(self, results: Results) -> Summary: ...
    def figure(self, results: Results) -> Figure: ...
