"""Where an experiment's data comes from. A source is small, and each process loads it once."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from coreset_checks.experiments import stand_ins
from coreset_checks.experiments.protocol import Source
from coreset_theory.errors import InputError
from stable_coresets.io import Dataset, MetricOptions, ReadOptions
from stable_coresets.io.formats.parts import is_preflib
from stable_coresets.io.points.rankings import refuse_ties
from stable_coresets.io.spaces import read_in_metric
from stable_coresets.solvers.rankings.ballots import require_shape


@dataclass(frozen=True)
class StandIn:
    """Generated data, the same for every seed."""

    of: str
    generate: Callable[[int, int, np.random.Generator], Any]
    n: int
    d: int
    is_stand_in = True

    @property
    def name(self) -> str:
        return f"generated stand-in for {self.of}"

    def read(self) -> Dataset:
        return Dataset(self.generate(self.n, self.d, np.random.default_rng(0)), (), False)


@dataclass(frozen=True)
class DataFile:
    """A user's file. `modified` keeps an earlier version of it from being taken from a cache."""

    path: Path
    metric: str
    options: ReadOptions
    modified: int
    folder: Path = field(default_factory=Path.cwd)
    """Where `path` starts from. A worker may have been started elsewhere."""
    is_stand_in = False

    @classmethod
    def at(cls, path: Path, metric: str, options: ReadOptions | None = None) -> DataFile:
        try:
            return cls(path, metric, options or ReadOptions(), path.stat().st_mtime_ns)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error

    @property
    def name(self) -> str:
        return str(self.path)

    def read(self) -> Dataset:
        if self.folder != Path.cwd():
            return replace(self, path=self.folder / self.path, folder=Path.cwd()).read()
        if self.at(self.path, self.metric).modified != self.modified:
            raise InputError(f"{self.path} is not the file that the experiment began with")
        data = read_in_metric(self.path, MetricOptions(self.metric), self.options).data
        refuse_ties(data, "an experiment")
        if is_preflib(self.path):
            return _voters(data)
        if data.weights is not None:
            raise InputError(f"{self.path} has weights, and the experiments take a row per point")
        return data


def _voters(ballots: Dataset) -> Dataset:
    counts = np.asarray(ballots.weights, int)
    require_shape(int(counts.sum()), ballots.shape[1])
    voters = np.asarray(ballots.points).repeat(counts, axis=0)
    return Dataset(voters, (), False, notes=("a row for each voter",))


TAXI = StandIn("Yellow Taxi", stand_ins.trips, 2_800_000, 11)
TWITTER = StandIn("Twitter", stand_ins.posts, 1_300_000, 3)
GENES = StandIn("Gene Expression", stand_ins.cells, 7_865, 33_586)
ANIME = StandIn("My Anime List", stand_ins.rankings, 234_000, 50)


@functools.lru_cache(maxsize=3)
def load(source: Source) -> Dataset:
    return source.read()
