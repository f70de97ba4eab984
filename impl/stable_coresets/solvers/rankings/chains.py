"""The Markov chains MC1 to MC4 of Dwork, Kumar, Naor and Sivakumar."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array
from stable_coresets.metrics.protocol import row_blocks
from stable_coresets.solvers.rankings.ballots import Ranking
from stable_coresets.solvers.rankings.classes import closed_classes
from stable_coresets.solvers.rankings.profile import Profile, pairwise_votes

CHAINS = ("mc1", "mc2", "mc3", "mc4")
# Stationary probabilities within this ratio are equal.
_TIED = 1e-10


def chain_ranking(profile: Profile, method: str, votes: Array, borda: Ranking) -> Ranking:
    """Closed classes in turn, each by stationary probability. Borda's order settles the rest."""
    moves, place = transitions(profile, method, votes), borda.argsort()
    is_held = np.asarray(moves.any(axis=1))
    order: list[int] = []
    for turn, classes in enumerate(closed_classes(moves > 0)):
        for unsorted in sorted(classes, key=lambda members: place[members].min()):
            members = unsorted[place[unsorted].argsort()]
            if turn and len(members) > 1:
                own = transitions(profile.among(members), method)
            else:
                own = moves[np.ix_(members, members)]
            order.extend(members[_descending(log_stationary(own))])
    return Ranking(np.array(sorted(order, key=lambda item: not is_held[item])))


def transitions(profile: Profile, method: str, votes: Array | None = None) -> Array:
    """The chance of a step from a (row) to b. An item that no ballot ranks has a row of zeros."""
    d = len(profile.items)
    if method != "mc2" and profile.is_complete:
        votes = pairwise_votes(profile)[0] if votes is None else votes
        held = np.full(d, votes[0, 1] + votes[1, 0] if d > 1 else 1.0)
        steps = votes.T + np.diag(held) if method == "mc1" else votes.T / d
    else:
        steps, held = _steps(profile, method)
    if method == "mc4":
        steps = (steps > steps.T) / d
    else:
        totals = steps.sum(axis=1) if method == "mc1" else held
        steps /= np.where(held > 0, totals, 1)[:, None]
    np.fill_diagonal(steps, 0)
    np.fill_diagonal(steps, np.where(held > 0, 1 - steps.sum(axis=1), 0))
    return np.asarray(steps)


def log_stationary(moves: Array) -> Array:
    """Up to a constant, for an irreducible chain whose likelier states tend to come first.

    The elimination of Grassmann, Taksar and Heyman never subtracts, so that even the smallest
    probabilities are in the right order.
    """
    d, rates = len(moves), moves.copy()
    for k in range(d - 1, 0, -1):
        rates[k, :k] += rates[k, k + 1 :] @ rates[k + 1 :, :k]
        rates[:k, k] += rates[:k, k + 1 :] @ rates[k + 1 :, k]
        rates[k, k] = max(rates[k, :k].sum(), np.finfo(float).tiny)
        rates[k, :k] /= rates[k, k]
    logs = np.zeros(d)
    with np.errstate(divide="ignore"):
        for k in range(1, d):
            logs[k] = np.logaddexp.reduce(logs[:k] + np.log(rates[:k, k])) - np.log(rates[k, k])
    return logs


def _descending(logs: Array) -> Array:
    order = np.argsort(-logs, kind="stable")
    level = np.cumsum(np.diff(logs[order], prepend=logs.max()) < -_TIED)
    return np.asarray(order[np.lexsort((order, level))])


def _steps(profile: Profile, method: str) -> tuple[Array, Array]:
    """The weight of each step over the ballots that hold its start, and those ballots' weight."""
    places, is_complete = profile.positions, profile.is_complete
    n, d = places.shape
    counts = np.ones(n) if profile.counts is None else profile.counts
    compare = np.less_equal if method in ("mc1", "mc2") else np.less
    steps, held = np.zeros((d, d)), np.zeros(d)
    for part in row_blocks(n, d, 1 << 16):
        block = np.ascontiguousarray(places[part].T)
        weights = (block < d) * counts[part]
        held += weights.sum(axis=1)
        if method == "mc3":
            weights /= np.maximum((block < d).sum(axis=0), 1)
        for a in range(d):
            reached = compare(block, block[a])
            if method == "mc2":
                weights[a] /= block[a] + 1 if is_complete else reached.sum(axis=0)
            steps[a] += reached @ weights[a]
    return steps, held
