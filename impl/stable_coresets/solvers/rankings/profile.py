"""A set of ballots, and the rule that gives ties and unranked items a distance."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array, as_weights, column_names
from stable_coresets.core.draws import Seed, draw, require_size
from stable_coresets.core.sample import points_and_weights
from stable_coresets.metrics.named.kendall import Kendall, KendallCosts
from stable_coresets.metrics.rankings import positions
from stable_coresets.metrics.weighting import weighted_costs
from stable_coresets.solvers.rankings.ballots import Items, Positions, read_ballots

RULE = (
    "A ballot's unranked items are tied below all its ranked items, and a pair that it ties "
    "adds 1/2 to the Kendall distance in either order."
)


class Profile:
    """Ballots, each of which lists items from best to worst by name or by number from 0.

    A set or list inside a ballot is a tie, and items may be left out. `counts` says how many
    voters cast each ballot.
    """

    def __init__(
        self, ballots: Any, items: Iterable[object] | None = None, counts: Any = None
    ) -> None:
        ballots, counts = points_and_weights(ballots, counts)
        known = None if items is None else Items(items)
        ballots = ballots if column_names(ballots) is None else np.asarray(ballots)
        # Rankings if `_is_strict`, which spares inverting a large array; otherwise positions.
        self._rows: Array
        self._is_strict = _is_full_table(ballots, known)
        if self._is_strict:
            self._rows = Kendall().read(ballots, "the ballots")
            known = known or Items(range(self._rows.shape[1]))
        else:
            known, self._rows = read_ballots(ballots, known)
        self.items: tuple[str, ...] = known.names
        self.counts = as_weights(counts, len(self._rows), "the counts")

    @classmethod
    def _from_positions(cls, places: Positions, items: tuple[str, ...], counts: Any) -> Profile:
        profile = cls.__new__(cls)
        profile._rows, profile._is_strict, profile.items = places, False, items
        profile.counts = as_weights(counts, len(places), "the counts")
        return profile

    def __repr__(self) -> str:
        return f"Profile({self.n:,} voters, {len(self.items):,} items)"

    @property
    def n(self) -> int | float:
        """The number of voters, which is an int unless the counts are fractional."""
        total = float(len(self._rows) if self.counts is None else self.counts.sum())
        return int(total) if total.is_integer() else total

    @property
    def positions(self) -> Positions:
        """A row per ballot: how many items are above each item, or d if it is unranked."""
        return Positions(positions(self._rows) if self._is_strict else self._rows)

    @property
    def is_complete(self) -> bool:
        """Whether every ballot ranks every item, with no ties."""
        return self._is_strict or bool((np.sort(self._rows) == np.arange(len(self.items))).all())

    def sample(self, size: int, seed: Seed = 0) -> Profile:
        """`size` voters, drawn uniformly with replacement."""
        drawn = draw(len(self._rows), require_size(size), seed, True, self.counts)
        rows, counts = np.unique(drawn, return_counts=True)
        sample = copy.copy(self)
        sample._rows, sample.counts = self._rows[rows], counts.astype(float)
        return sample

    def weighted(self, weights: Any) -> Profile:
        """The same ballots, with each count multiplied by a weight."""
        factors = as_weights(weights, len(self._rows), "weights")
        if factors is None:
            return self
        profile = copy.copy(self)
        counts = factors if self.counts is None else factors * self.counts
        profile.counts = as_weights(counts, len(counts), "the weighted counts")
        return profile

    def among(self, numbers: Array) -> Profile:
        """The ballots with every other item struck out."""
        places, d = self.positions[:, numbers], len(numbers)
        closed_up = np.empty(places.shape, np.min_scalar_type(d))
        for k in range(d):
            closed_up[:, k] = (places < places[:, k, None]).sum(axis=1)
        closed_up[places == len(self.items)] = d
        names = tuple(self.items[k] for k in numbers)
        return self._from_positions(Positions(closed_up), names, self.counts)

    def as_rankings(self) -> tuple[Array, Array | None]:
        """Full rankings and weights under which every center has the cost that `RULE` gives it.

        A ballot with ties becomes two rankings of half its weight that break them oppositely.
        """
        if self._is_strict:
            return self._rows, self.counts
        d = len(self.items)
        up = self._rows.argsort(axis=1, kind="stable").astype(self._rows.dtype)
        down = (d - 1 - self._rows[:, ::-1].argsort(axis=1, kind="stable")).astype(up.dtype)
        tied = (up != down).any(axis=1)
        if not tied.any():
            return up, self.counts
        weights = np.where(tied, 0.5, 1.0) * (1 if self.counts is None else self.counts)
        return np.concatenate([up, down[tied]]), np.concatenate([weights, weights[tied]])


def as_profile(ballots: Any, weights: Any = None) -> Profile:
    ballots, weights = points_and_weights(ballots, weights)
    profile = ballots if isinstance(ballots, Profile) else Profile(ballots)
    return profile.weighted(weights)


def pairwise_matrix(ballots: Any, weights: Any = None) -> Array:
    """Entry [a, b] is the number (or weight) of voters who put a above b. A tie is half of each."""
    profile = as_profile(ballots, weights)
    votes, total = pairwise_votes(profile)
    return votes if total == profile.n else votes * (profile.n / total)


def pairwise_votes(profile: Profile) -> tuple[Array, float]:
    """The pairwise matrix and its total weight, in units that make equal weights 1."""
    metric = Kendall()
    d = metric.d = len(profile.items)
    costs = weighted_costs(metric, *profile.as_rankings(), "weights")
    assert isinstance(costs, KendallCosts)
    a, b = np.triu_indices(d, 1)
    votes = np.zeros((d, d))
    votes[b, a], votes[a, b] = costs.masses.sum(axis=-1).T
    return votes, float(len(costs.points) if costs.weights is None else costs.weights.sum())


def _is_full_table(ballots: Any, items: Items | None) -> bool:
    try:
        table = np.asarray(ballots)
    except ValueError:
        return False
    is_numeric = table.ndim == 2 and table.dtype.kind in "iuf"
    return is_numeric and (items is None or table.shape[1] == len(items.names))
