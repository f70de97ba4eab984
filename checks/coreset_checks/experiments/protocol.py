"""What an experiment is, and what it measures."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from coreset_checks.experiments.sources import Source
from stable_coresets.core.report import Interval

if TYPE_CHECKING:
    from matplotlib.figure import SubFigure

    from coreset_checks.experiments.tables import Row

# Two costs that are this close differ only by the rounding of their sums.
_SAME_COST = 1e-9


@dataclass(frozen=True)
class Trial:
    """One coreset of `size` for data of shape n × d. `worst` is the audit's least η at ε = 0."""

    series: str
    n: int
    d: int
    size: int
    error: float
    worst: Interval


@dataclass(frozen=True)
class Job:
    """One run on one source. It can be pickled, and its result depends on nothing else."""

    measure: Callable[[Job], list[Trial]]
    source: Source
    seed: int
    run: int

    def generator(self) -> np.random.Generator:
        """This run's own. Choices that all runs share come from `default_rng(seed)`."""
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=[self.run]))


@dataclass(frozen=True)
class Experiment:
    """`measure` is a module's own function, so that it pickles. `draw` gets one source's rows."""

    name: str
    title: str
    metric: str
    stand_ins: tuple[Source, ...]
    measure: Callable[[Job], list[Trial]]
    draw: Callable[[SubFigure, Sequence[Row]], None]
    notes: tuple[str, ...] = ()


def relative_error(cost: float, reference: float) -> float:
    """The paper's (6): the cost of the coreset's answer against that of the data's answer."""
    if math.isclose(cost, reference, rel_tol=_SAME_COST):
        return 0.0
    return float((cost - reference) / reference) if reference else math.inf
