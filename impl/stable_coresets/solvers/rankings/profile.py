"""A set of ballots, and the rule that gives ties and unranked items a distance."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_weights, column_names, has_header
from stable_coresets.core.draws import Seed, draw, require_size
from stable_coresets.core.frames import check_frame
from stable_coresets.core.labels import is_blank
from stable_coresets.core.sample import points_and_weights
from stable_coresets.metrics.named.kendall import Kendall, KendallCosts
from stable_coresets.metrics.rankings import RANKS_OR_ORDERS, positions
from stable_coresets.metrics.weighting import weighted_costs
from stable_coresets.solvers.rankings.ballots import Items, Positions, read_ballots, read_ranks

RULE = (
    "A ballot's unranked items are tied below all its ranked items, and a pair that it ties "
    "adds 1/2 to the Kendall distance in either order."
)


class Profile:
    """Ballots, each of which lists items from best to worst by name or by number from 0.

    A set or list inside a ballot is a tie, items may be left out, and blanks are passed over.
    `counts` says how many voters cast each ballot. With `ranks=True`, each column holds one item's
    rank instead. A table of numbers with named columns could be either, so it needs `ranks`.
    """

    # Rankings if `_is_strict`, which spares inverting a large array; otherwise positions.
    _rows: Array
    _is_strict = False

    def __init__(
        self,
        ballots: Any,
        items: Iterable[object] | None = None,
        counts: Any = None,
        *,
        ranks: bool | None = None,
    ) -> None:
        ballots, counts = points_and_weights(ballots, counts)
        check_frame(ballots, "the ballots")
        known = None if items is None else Items(items)
        if ranks:
            known, self._rows = _from_ranks(ballots, known)
        else:
            known = self._read_orders(ballots, known, is_certain=ranks is not None)
        self.items: tuple[str, ...] = known.names
        self.counts = as_weights(counts, len(self._rows), "the counts")

    def _read_orders(self, ballots: Any, known: Items | None, is_certain: bool) -> Items:
        is_named = has_header(ballots)
        ballots = ballots if column_names(ballots) is None else np.asarray(ballots)
        if is_named and not is_certain and _holds_no_words(ballots):
            raise InputError(f"the ballots are {RANKS_OR_ORDERS}")
        if (table := _full_table(ballots)) is not None:
            d = table.shape[1]
            by_number = known is None or (known.go_by_number and len(known.names) == d)
            if by_number and table.min() == 0 and table.max() == d - 1:
                self._rows, self._is_strict = Kendall().read(table, "the ballots"), True
                return known or Items(range(d))
            if known is None and not is_certain:
                Kendall().read(table, "the ballots")  # Each row must hold the same items.
        known, self._rows = read_ballots(ballots, known)
        return known

    @classmethod
    def from_positions(cls, places: Array, items: Iterable[str], counts: Any = None) -> Profile:
        """The inverse of `positions`, for places that are known to be valid."""
        profile = cls.__new__(cls)
        profile._rows, profile.items = places, tuple(items)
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
        return self.from_positions(closed_up, names, self.counts)

    def as_rankings(self) -> tuple[Array, Array | None]:
        """Full rankings and weights under which every center has the cost that `RULE` gives it.

        A ballot with ties becomes two rankings of half its weight that break them oppositely.
        """
        return self.split()[:2]

    def split(self) -> tuple[Array, Array | None, Array]:
        """`as_rankings`, and the ballot that each ranking comes from."""
        ballots = np.arange(len(self._rows))
        if self._is_strict:
            return self._rows, self.counts, ballots
        d = len(self.items)
        up = self._rows.argsort(axis=1, kind="stable").astype(self._rows.dtype)
        down = (d - 1 - self._rows[:, ::-1].argsort(axis=1, kind="stable")).astype(up.dtype)
        tied = (up != down).any(axis=1)
        if not tied.any():
            return up, self.counts, ballots
        weights = np.where(tied, 0.5, 1.0) * (1 if self.counts is None else self.counts)
        ballots = np.concatenate([ballots, ballots[tied]])
        return np.concatenate([up, down[tied]]), weights[ballots], ballots


def as_profile(ballots: Any, weights: Any = None, ranks: bool | None = None) -> Profile:
    ballots, weights = points_and_weights(ballots, weights)
    if isinstance(ballots, Profile) and ranks is not None:
        raise InputError("`ranks` says how to read a table, and a Profile is read already")
    profile = ballots if isinstance(ballots, Profile) else Profile(ballots, ranks=ranks)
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


def _from_ranks(table: Any, known: Items | None) -> tuple[Items, Positions]:
    """Named columns are matched to the items by name, and others by position."""
    places = read_ranks(table)
    columns = Items(column_names(table) or range(places.shape[1]))
    known = known or columns
    if len(known.names) != len(columns.names):
        raise InputError(f"there are {len(columns.names)} columns for {len(known.names)} items")
    if has_header(table):
        order = [known.number(name, "the header") for name in columns.names]
        places = Positions(places[:, np.argsort(order)])
    return known, places


def _holds_no_words(table: Array) -> bool:
    if table.dtype.kind in "iuf":
        return True
    return all(is_blank(cell) or isinstance(cell, Real) for cell in table.flat)


def _full_table(ballots: Any) -> Array | None:
    """The ballots as a rectangle of numbers with no gap, if they are one."""
    try:
        table = np.asarray(ballots)
    except ValueError:
        return None
    if table.ndim != 2 or table.size == 0 or table.dtype.kind not in "iuf":
        return None
    return None if table.dtype.kind == "f" and np.isnan(table).any() else table
