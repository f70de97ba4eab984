"""The paper's test: the largest error over random centers and random constraints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol, overload

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, generator_for
from stable_coresets.core.parameters import whole_number
from stable_coresets.fair.cost import grouped_cost
from stable_coresets.fair.errors.sets import (
    ErrorLowerBound,
    FairWitness,
    as_coreset_of,
    as_set,
    class_weights,
)
from stable_coresets.fair.inputs import Grouped

MAX_TRIALS = 10_000_000


class Coreset(Protocol):
    @property
    def points(self) -> Any: ...
    @property
    def groups(self) -> Any: ...
    @property
    def weights(self) -> Any: ...


@overload
def fair_random_test(
    X: Any, groups: Any, coresets: Coreset, k: int, z: int = ..., trials: int = ...,
    seed: Seed = ..., *, weights: Any = ...,
) -> ErrorLowerBound: ...  # fmt: skip
@overload
def fair_random_test(
    X: Any, groups: Any, coresets: Sequence[Coreset], k: int, z: int = ..., trials: int = ...,
    seed: Seed = ..., *, weights: Any = ...,
) -> list[ErrorLowerBound]: ...  # fmt: skip
def fair_random_test(
    X: Any,
    groups: Any,
    coresets: Coreset | Sequence[Coreset],
    k: int,
    z: int = 1,
    trials: int = 500,
    seed: Seed = 0,
    *,
    weights: Any = None,
) -> ErrorLowerBound | list[ErrorLowerBound]:
    """A lower bound on a coreset's error; for a list of coresets, a list from the same trials.

    A trial takes k random rows as centers, and splits each class among them in shares that are
    uniform on the simplex. Only the groups' totals become quotas.
    """
    data = as_set(X, groups, weights)
    is_list = isinstance(coresets, Sequence) and not hasattr(coresets, "points")
    listed: Any = coresets if is_list else [coresets]
    sets = [as_coreset_of(data, each) for each in listed]
    whole_number(k, "k", most=len(data.points))
    whole_number(trials, "the number of trials", most=MAX_TRIALS)
    generator = generator_for(seed)
    worst = _trial(data, sets, k, z, generator)
    for _ in range(trials - 1):
        pairs = zip(worst, _trial(data, sets, k, z, generator), strict=True)
        worst = [max(pair, key=lambda witness: witness.error) for pair in pairs]
    bounds = [ErrorLowerBound(witness, trials) for witness in worst]
    return bounds if is_list else bounds[0]


def _trial(
    data: Grouped, sets: Sequence[Grouped], k: int, z: int, generator: np.random.Generator
) -> list[FairWitness]:
    centers: Array = generator.choice(data.points, k, replace=False)
    shares = generator.dirichlet(np.ones(k), len(data.memberships))
    quotas = (shares.T * class_weights(data)) @ data.memberships
    cost = grouped_cost(data, centers, quotas, z)
    return [
        FairWitness(centers, quotas, cost, grouped_cost(each, centers, quotas, z)) for each in sets
    ]
