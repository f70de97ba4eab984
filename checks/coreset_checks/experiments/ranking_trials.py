"""The error of a sample's consensus in the Kendall distance, against the data's own consensus."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from coreset_checks.experiments.observations import Observation, relative_error
from stable_coresets import Auditor, Interval, sample
from stable_coresets.core.arrays import Array
from stable_coresets.metrics import metric_for
from stable_coresets.solvers.rankings.consensus import Consensus


class ConsensusTrials:
    """Runs each solver on the data once. All solvers then get the same samples."""

    def __init__(
        self, rankings: Array, solvers: Mapping[str, Callable[[Array], Consensus]]
    ) -> None:
        metric = metric_for("kendall")
        self._rankings, self._solvers = metric.read(rankings), solvers
        self._costs, self._auditor = metric.costs(self._rankings), Auditor(rankings, "kendall")
        self._references = {name: solve(rankings).cost for name, solve in solvers.items()}

    def trials(self, sizes: Sequence[int], generator: np.random.Generator) -> list[Observation]:
        trials, (n, d) = [], self._rankings.shape
        for size in sizes:
            drawn = sample(self._rankings, size, generator).points
            bound = self._auditor.stable(drawn, 0)
            for name, solve in self._solvers.items():
                cost = self._costs(solve(drawn).center.astype(drawn.dtype)[None])[0]
                error = relative_error(cost, self._references[name])
                trials.append(
                    Observation(name, n, d, size, error, Interval(bound.lower, bound.upper))
                )
        return trials
