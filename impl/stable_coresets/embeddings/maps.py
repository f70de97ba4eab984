"""Maps into ℓ1: the exact ones, min-hash for Jaccard, and Gaussian for ℓ2."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.draws import Seed, fixed_seed
from stable_coresets.core.parameters import whole_number
from stable_coresets.core.sample import points_of
from stable_coresets.metrics import Metric, Points, metric_for

MAX_CELLS = 300_000_000


@dataclass(frozen=True)
class Embedding:
    """A map from `metric` into ℓ1. `image` takes points as `metric.read` returns them."""

    metric: Metric
    image: Callable[[Points], Any]

    def __call__(self, points: Any, *more: Any) -> Any:
        """A row for each point; for several sets of points, a tuple of their images.

        New symbols add coordinates at the end, so sets to be compared are best given together.
        """
        sets = [self.metric.read(points_of(each), "the points") for each in (points, *more)]
        return tuple(map(self.image, sets)) if more else self.image(sets[0])


def exact_embedding(metric: str | Metric) -> Embedding:
    """The isometry of ℓ1, Hamming, Kendall, the footrule, breakpoint or a tree."""
    space = metric_for(metric)
    if type(space).embed is Metric.embed:
        raise InputError(
            f"{space.name} has no exact embedding here; minhash_embedding is for jaccard, and "
            "gaussian_embedding for l2"
        )
    # Floats, because a difference of unsigned coordinates would wrap around.
    return Embedding(space, lambda points: space.embed(points).astype(float))


def gaussian_embedding(dimension: int, seed: Seed = 0) -> Embedding:
    """x ↦ √(π/2) Gx / `dimension` for standard normal G. It keeps ℓ2 distances on average."""
    whole_number(dimension, "the dimension")
    seed = fixed_seed(seed)

    def image(points: Points) -> Array:
        _require_room(max(points.shape) * dimension)
        directions = np.random.default_rng(seed).standard_normal((points.shape[1], dimension))
        return np.asarray(points @ directions * (math.sqrt(math.pi / 2) / dimension))

    return Embedding(metric_for("l2"), image)


def minhash_embedding(hashes: int, seed: Seed = 0) -> Embedding:
    """Marks each set's first element in `hashes` random orders. It keeps Jaccard on average.

    Coordinate (e + 1)·hashes + h is 1/(2·hashes) if e is first in order h; e = −1 marks no element.
    """
    whole_number(hashes, "the number of hashes")
    seed = fixed_seed(seed)
    space = metric_for("jaccard")

    def image(points: Points) -> Any:
        n = points.shape[0]
        _require_room(max(n, space.d) * hashes)
        # Drawn an element at a time, so that later elements do not reorder the earlier ones.
        keys = np.random.default_rng(seed).random((space.d, hashes))
        filled = np.diff(points.indptr) > 0
        first = np.full((n, hashes), -1)
        for h in range(hashes):
            order = keys[:, h].argsort()
            places = order.argsort()[points.indices]
            first[filled, h] = order[np.minimum.reduceat(places, points.indptr[:-1][filled])]
        cells = ((first + 1) * hashes + np.arange(hashes)).ravel()
        marks = np.full(len(cells), 0.5 / hashes), cells, np.arange(n + 1) * hashes
        return sparse.csr_array(marks, (n, (space.d + 1) * hashes)).sorted_indices()

    return Embedding(space, image)


def _require_room(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"the embedding needs {cells:,} numbers, and the limit is {MAX_CELLS:,}")
