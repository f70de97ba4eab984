"""Optimal centers in ℝᵈ, for many weightings at once.

Points have the axes (point, coordinate, instance), and weights (weighting, point, instance).
"""

from __future__ import annotations

import functools

import numpy as np

from coreset_checks.engines.climbing.batch import Array

MAX_PARTITIONED = 7
"""The most points whose partitions are all tried."""
MAX_CUT_DIMENSION = 6
TINY = 1e-12


def length(vectors: Array, order: float) -> Array:
    """The norms of vectors whose coordinates run along the last axis but one."""
    if order == 2:
        return np.asarray(np.sqrt((vectors * vectors).sum(-2)))
    return np.asarray(np.abs(vectors).sum(-2) if order == 1 else np.abs(vectors).max(-2))


def mean(points: Array, weights: Array) -> Array:
    """The centroid under each weighting."""
    return np.asarray(np.einsum("snb,ndb->sdb", weights, points) / weights.sum(1, keepdims=True))


def optimum(points: Array, weights: Array, order: float, power: int, effort: int) -> Array:
    """One center for each weighting. Where there is no formula, `effort` buys precision."""
    on_a_line = points.shape[1] == 1
    if power == 1 and (order == 1 or on_a_line):
        return _coordinate_median(points, weights)
    if power == 2 and (order == 2 or on_a_line):
        return mean(points, weights)
    steps = passes(points.shape[1], order, power, effort)
    if order == 2 or on_a_line:
        return _weiszfeld(points, weights, power, steps)
    return _ellipsoid(points, weights, order, power, steps)


def passes(dimension: int, order: float, power: int, effort: int) -> int:
    """How many times `optimum` goes over the points."""
    if power == order or (dimension == 1 and power <= 2):
        return 1
    if order == 2 or dimension == 1:
        return 10 * effort
    dimension = min(dimension, MAX_CUT_DIMENSION)
    return 2 * effort * dimension * (dimension + 1)


@functools.cache
def partitions(size: int, k: int) -> Array:
    """Each way to split the points into at most k parts, as k bit masks. 0 is an empty part."""
    found: list[tuple[int, ...]] = [()]
    for point in range(size):
        bit = 1 << point
        grown = [(*p[:j], p[j] | bit, *p[j + 1 :]) for p in found for j in range(len(p))]
        found = grown + [(*parts, bit) for parts in found if len(parts) < k]
    return np.array([(*parts, *[0] * (k - len(parts))) for parts in found])


def best_partitions(
    points: Array, weights: Array, order: float, power: int, effort: int, k: int, count: int
) -> Array:
    """The k centers of each of the `count` cheapest partitions, for one weighting."""
    size = len(points)
    inside = (np.arange(1 << size)[:, None] >> np.arange(size)) & 1
    parts = inside[:, :, None] * weights
    centers = optimum(points, parts + TINY * (inside[:, :, None] + TINY), order, power, effort)
    costs = (parts * length(centers[:, None] - points, order) ** power).sum(1)
    table = partitions(size, k)
    cheapest = np.argsort(costs[table].sum(1), axis=0, kind="stable")[:count]
    masks = np.moveaxis(table[cheapest], -1, 1)
    return np.moveaxis(centers[masks, :, np.arange(points.shape[-1])], -1, -2)


def _coordinate_median(points: Array, weights: Array) -> Array:
    below = np.einsum("snb,mndb->smdb", weights, (points[None] <= points[:, None]).astype(float))
    half = weights.sum(1)[:, None, None] * (0.5 - TINY)
    return np.asarray(np.where(below >= half, points, np.inf).min(1))


def _weiszfeld(points: Array, weights: Array, power: int, steps: int) -> Array:
    center = mean(points, weights)
    for _ in range(steps):
        pull = weights * (length(center[:, None] - points, 2) + TINY) ** (power - 2)
        center = center + (mean(points, pull) - center) / max(1, power - 1)
    return center


def _ellipsoid(points: Array, weights: Array, order: float, power: int, steps: int) -> Array:
    """The ellipsoid method, which needs no smoothness. The ellipsoid is center + axes·ball."""
    d = points.shape[1]
    best = center = mean(points, weights)
    least = np.full(center[:, 0].shape, np.inf)
    radius = np.sqrt(d) * np.ptp(points, axis=0).max(0)
    axes = np.eye(d)[None, :, :, None] * radius * np.ones((len(weights), 1, 1, 1))
    for _ in range(steps):
        offsets = center[:, None] - points
        gaps = length(offsets, order)
        pull = weights * gaps ** (power - 1)
        cost = (pull * gaps).sum(1)
        best, least = np.where((cost < least)[:, None], center, best), np.minimum(cost, least)
        slopes = np.sign(offsets)
        if order != 1:
            longest = np.abs(offsets) == gaps[:, :, None]
            slopes = slopes * longest / longest.sum(2, keepdims=True)
        cut = np.einsum("sijb,sib->sjb", axes, np.einsum("snb,sndb->sdb", pull, slopes))
        cut /= length(cut, 2)[:, None] + 1e-300
        step = np.einsum("sijb,sjb->sib", axes, cut)
        center = center - step / (d + 1)
        squeeze = (np.sqrt((d - 1) / (d + 1)) - 1) * step[:, :, None] * cut[:, None]
        axes = (axes + squeeze) * (d / np.sqrt(d * d - 1))
    return best
