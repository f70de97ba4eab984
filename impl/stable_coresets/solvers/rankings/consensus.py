"""The public face of rank aggregation."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.auditing.auditor import Auditor
from stable_coresets.core.arrays import Array
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.core.report import Bound, Center
from stable_coresets.solvers.rankings.ballots import Items, Positions, Ranking
from stable_coresets.solvers.rankings.chains import CHAINS, chain_ranking
from stable_coresets.solvers.rankings.fairness import Parity, TopK, quotas_for
from stable_coresets.solvers.rankings.insertion import disagreement
from stable_coresets.solvers.rankings.profile import RULE, as_profile, pairwise_votes

METHODS = ("kemeny", "borda", *CHAINS, "footrule")
# With fractional weights, a gap this small is rounding.
_ROUNDING = 1e-11


@dataclass(frozen=True)
class Consensus:
    """`center` lists item numbers from best to worst, and `names` the same items by name.

    `cost` is its average Kendall distance under `rule`. No ranking that meets the fairness
    constraints costs less than `lower_bound`.
    """

    center: Ranking
    names: tuple[str, ...]
    cost: float
    lower_bound: float
    method: str
    rule: str = field(default=RULE, repr=False)

    @property
    def gap(self) -> float:
        """(cost − lower_bound) / cost, and 0 where the cost is 0."""
        return (self.cost - self.lower_bound) / self.cost if self.cost else 0.0

    @property
    def optimal(self) -> bool:
        """Whether the bound proves that no allowed ranking is cheaper."""
        return self.gap == 0

    @property
    def positions(self) -> Positions:
        """The place of each item, from 0."""
        return Positions(self.center.argsort())


def aggregate(
    ballots: Any,
    method: str = "kemeny",
    weights: Any = None,
    fairness: Parity | TopK | Sequence[Parity | TopK] | None = None,
    time_limit: float | None = 60,
) -> Consensus:
    """One ranking from a `Profile`, or from anything that `Profile` accepts as ballots.

    Kemeny's search stops after `time_limit` seconds with the best ranking that it has found.
    """
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; there are {', '.join(METHODS)}")
    is_endless = time_limit is None or time_limit == math.inf
    seconds = math.inf if is_endless else float(exact_parameter(time_limit, "the time limit"))
    profile = as_profile(ballots, weights)
    quotas = quotas_for(fairness, Items(profile.items))
    if quotas and method != "kemeny":
        raise InputError(f"fairness constraints need the method kemeny, not {method}")
    votes, total = pairwise_votes(profile)
    center, doubt = _borda_ranking(votes), math.inf
    if method == "kemeny":
        from stable_coresets.solvers.rankings.kemeny import kemeny_ranking

        center, doubt = kemeny_ranking(votes, center, quotas, seconds)
    elif method == "footrule":
        from stable_coresets.solvers.rankings.footrule import footrule_ranking

        center = footrule_ranking(profile)
    elif method in CHAINS:
        center = chain_ranking(profile, method, votes, center)
    cost = disagreement(votes, center)
    bound = max(cost - doubt, disagreement(np.minimum(votes, votes.T), center))
    bound = cost if cost - bound <= min(_ROUNDING * cost, 0.25) else bound
    names = tuple(profile.items[k] for k in center)
    return Consensus(center, names, cost / total, bound / total, method)


def ranking_cost(ballots: Any, center: Any, weights: Any = None) -> float:
    """The average Kendall distance from the ballots to a ranking of all items, under the rule."""
    profile = as_profile(ballots, weights)
    items = Items(profile.items)
    places = np.array(items.positions(([item] for item in center), "the center"))
    if places.max() == len(places):
        raise InputError(f"the center leaves out the item {items.names[places.argmax()]!r}")
    votes, total = pairwise_votes(profile)
    return disagreement(votes, places.argsort()) / total


def ranking_guarantee(
    ballots: Any, sample: Any, eps: Parameter = 0.1
) -> Bound[tuple[Center, Center]]:
    """The audit's least η, under the rule for ties and unranked items.

    Of any two rankings, one within 1 + ε of the other on the sample is within 1 + `upper` of it
    on all the ballots. So this holds among fair rankings too.
    """
    data, coreset = as_profile(ballots), as_profile(sample)
    if data.items != coreset.items:
        raise InputError("the sample must have the same items as the ballots, in the same order")
    (P, weights), (Q, coreset_weights) = data.as_rankings(), coreset.as_rankings()
    return Auditor(P, "kendall", weights=weights).stable(Q, eps, coreset_weights=coreset_weights)


def _borda_ranking(votes: Array) -> Ranking:
    """An item's mean position is the mean number of items above it. Ties go to the lower number."""
    return Ranking(votes.sum(axis=0).argsort(kind="stable"))
