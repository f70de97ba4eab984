"""An expectation, as a sum over every sample. Each sample is an instance of a larger batch."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from coreset_checks.engines.climbing.batch import Array
from coreset_checks.engines.climbing.samples import every_sample
from coreset_checks.engines.climbing.scene import Centers, Scope
from coreset_checks.engines.climbing.vocabulary import drawn_medians
from coreset_theory.claims.sampling import DATA
from coreset_theory.logic import tree

if TYPE_CHECKING:
    from coreset_checks.engines.climbing.terms import Terms


def expected(terms: Terms, node: tree.Expectation, scope: Scope) -> tuple[Array, Array]:
    """The mean of the body, and of its size. It is NaN where there are too many samples."""
    assert node.size
    batch = terms.batch
    draws = terms.value(tree.Function("ceil", node.size), scope)
    counts, orders = every_sample(batch.size, np.broadcast_to(draws, len(batch)))
    bound = {center: scope.centers[center] for center in node.free}
    axes = np.broadcast_shapes(*(centers.sites.shape[:-3] for centers in bound.values()))
    shape = (*axes, *orders.shape)
    copies = math.prod(shape[:-1])
    terms.scene.spend(8 * copies * batch.size)

    def spread(array: Array) -> Array:
        """With the axes of the bound centers and of the samples merged into the last."""
        full = np.broadcast_to(array[..., None, :], (*axes, *array.shape[-3:-1], *orders.shape))
        moved = np.moveaxis(full, (-4, -3), (0, 1))
        return moved.reshape(*moved.shape[:2], -1)

    inner = terms.copied(node, copies)
    within = Scope({name: Centers(spread(c.sites), spread(c.gaps)) for name, c in bound.items()})
    counts = np.tile(counts.reshape(batch.size, -1), math.prod(axes))
    chances = orders * _draw(inner, node, counts, within).reshape(shape)
    results = (result.reshape(shape) for result in _on_each_sample(inner, node, within))
    value, size = (np.where(chances == 0, 0, chances * result).sum(-2) for result in results)
    terms.scene.work += inner.scene.work
    return np.where(orders.any(0), value, np.nan), size


def _draw(terms: Terms, node: tree.Expectation, counts: Array, scope: Scope) -> Array:
    """Makes these counts the sample, and gives the chance of drawing them in one order."""
    chances = weights = terms.weights(DATA)
    if isinstance(node.importance, tree.Average):
        scores = terms.value(node.importance.body, terms.at_each_point(node.importance, scope))
        chances = np.where(weights > 0, weights * np.where(scores < 0, np.nan, scores), 0)
        chances = chances / chances.sum(0)
    # A sample that cannot be drawn gets any weights that keep the arithmetic finite.
    terms.take_sample(counts * np.where(chances > 0, weights / chances, 1) / counts.sum(0))
    return np.asarray((chances**counts).prod(0))


def _on_each_sample(terms: Terms, node: tree.Expectation, scope: Scope) -> tuple[Array, Array]:
    """The body and its size. Tied medians push it the way that `terms` leans."""
    optimal: Array = np.ones(len(terms.batch), dtype=bool)
    for median in drawn_medians(node):
        centers = terms.cheapest(median).on_axis(scope.depth)
        scope = scope.binding(median, centers, axes=1)
        optimal = optimal & terms.is_optimal(median, centers)
    values, sizes, optimal = (
        array.reshape(-1, len(terms.batch))
        for array in np.broadcast_arrays(*terms.sized(node.body, scope), optimal)
    )
    chosen = np.where(optimal, terms.lean * values, -np.inf).argmax(0)[None]
    return np.take_along_axis(values, chosen, 0), np.take_along_axis(sizes, chosen, 0)
