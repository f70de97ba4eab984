"""The cheapest coupling of two weightings, which have the axes (point, instance) and sum to 1."""

from __future__ import annotations

import numpy as np

from coreset_checks.engines.climbing.batch import Array

NOTHING = 1e-13
"""A smaller amount, or a smaller share of the largest cost, is a rounding error."""


def on_a_line(places: Array, first: Array, second: Array, power: int) -> Array:
    """The cost of matching equal quantiles, which no coupling beats."""
    order = np.argsort(places, axis=0)
    places = np.take_along_axis(places, order, 0)
    ends = [np.take_along_axis(weights, order, 0).cumsum(0) for weights in (first, second)]
    levels = np.sort(np.concatenate(ends), axis=0)
    widths = np.diff(levels, axis=0, prepend=0)
    ranks = ((end[:-1, None] < levels - widths / 2).sum(0) for end in ends)
    a, b = (np.take_along_axis(places, rank, 0) for rank in ranks)
    return np.asarray((widths * (widths > NOTHING) * np.abs(a - b) ** power).sum(0))


def cheapest(costs: Array, supply: Array, demand: Array) -> Array:
    """By successive shortest paths. `costs` has the axes (source, sink, instance)."""
    flow, scaled = np.zeros(costs.shape), costs / (costs.max((0, 1)) + 1e-300)
    points = np.arange(len(costs))[:, None]
    for _ in range(8 * len(costs)):
        unfinished = (supply > NOTHING).any(0) & (demand > NOTHING).any(0)
        if not unfinished.any():
            break
        lengths, senders, returners = _shortest_paths(scaled, flow, supply)
        sink = np.where(demand > NOTHING, lengths, np.inf).argmin(0)
        change, source = _path(sink, senders, returners)
        limits = (
            np.where(change < 0, flow, np.inf).min((0, 1)),
            (supply * (points == source)).sum(0),
            (demand * (points == sink)).sum(0),
        )
        amount = np.min(limits, axis=0) * unfinished
        flow = flow + amount * change
        supply, demand = supply - amount * (points == source), demand - amount * (points == sink)
    return np.where(unfinished, np.nan, (flow * (flow > NOTHING) * costs).sum((0, 1)))


def _shortest_paths(costs: Array, flow: Array, supply: Array) -> tuple[Array, Array, Array]:
    """Bellman–Ford: each sink's distance, the source before it, and the sink before each source."""
    to_source, to_sink = np.where(supply > NOTHING, 0, np.inf), np.full(supply.shape, np.inf)
    senders, returners = np.zeros(supply.shape, dtype=int), np.full(supply.shape, -1)
    undoing = np.where(flow > NOTHING, -costs, np.inf)
    for _ in range(len(costs)):
        forward = to_source[:, None] + costs
        shorter = forward.min(0) < to_sink - NOTHING
        to_sink = np.where(shorter, forward.min(0), to_sink)
        senders = np.where(shorter, forward.argmin(0), senders)
        backward = to_sink + undoing
        shorter = backward.min(1) < to_source - NOTHING
        if not shorter.any():
            break
        to_source = np.where(shorter, backward.min(1), to_source)
        returners = np.where(shorter, backward.argmin(1), returners)
    return to_sink, senders, returners


def _path(sink: Array, senders: Array, returners: Array) -> tuple[Array, Array]:
    """What one unit sent to this sink does to the flow, and the source that it comes from."""
    size, count = senders.shape
    change, origins = np.zeros((size, size, count)), np.zeros(count, dtype=int)
    going = np.arange(count)
    for _ in range(size):
        source = origins[going] = senders[sink, going]
        change[source, sink, going] += 1
        sink = returners[source, going]
        source, sink, going = (each[sink >= 0] for each in (source, sink, going))
        if not len(going):
            break
        change[source, sink, going] -= 1
    return change, origins
