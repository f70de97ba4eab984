"""The float reading of terms. `Terms.value` has one case for each kind of term."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from coreset_checks.engines.climbing.batch import Array, Batch
from coreset_checks.engines.climbing.geometry import Geometry
from coreset_checks.engines.climbing.scene import Care, Centers, Scene
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.logic import tree

NODE_WORK = 1_500
"""The cost of visiting a node, in array entries."""

_ARITHMETIC: dict[str, Callable[..., Array]] = {
    "+": lambda *values: functools.reduce(np.add, values),
    "-": lambda a, b=None: -a if b is None else a - b,
    "*": np.multiply,
    "/": lambda a, b: a / np.where(b == 0, np.nan, b),
    "^": np.power,
    "abs": np.abs,
    "max": lambda *values: functools.reduce(np.maximum, values),
    "min": lambda *values: functools.reduce(np.minimum, values),
}


@dataclass(frozen=True)
class Scope:
    """The centers that are bound so far, and the number of axes that they take up."""

    centers: Mapping[tree.Node, Centers]
    depth: int = 0

    def binding(self, variable: tree.Node, centers: Centers, axes: int = 0) -> Scope:
        return Scope({**self.centers, variable: centers}, self.depth + axes)


class Terms:
    """The terms of a conjecture on one batch. `optimised` are the sets whose optimum it uses."""

    def __init__(
        self,
        conjecture: Conjecture,
        optimised: list[tree.Node],
        geometry: Geometry,
        batch: Batch,
        care: Care,
    ) -> None:
        self.conjecture, self.optimised, self.batch = conjecture, optimised, batch
        self.scene = Scene(geometry, batch, care, conjecture.k)
        self.known: dict[tree.Node, Array] = {}

    def value(self, term: tree.Node, scope: Scope) -> Array:
        """The value of a term."""
        self.scene.work += NODE_WORK
        match term:
            case tree.Arithmetic(name, operands):
                return _ARITHMETIC[name](*[self.value(operand, scope) for operand in operands])
            case tree.Constant(number):
                return np.asarray(float(number))
            case tree.Parameter(name):
                return np.asarray(self.batch.parameters[self.conjecture.parameters.index(name)])
            case tree.Label(_, inner):
                return self.value(inner, scope)
            case tree.Cost(points, center):
                return self.cost(points, scope.centers[center])
            case tree.Distance(first, second):
                a, b = (scope.centers[end].sites[..., 0, :, :] for end in (first, second))
                return self.scene.distance(a, b)
            case tree.Opt(points, among):
                return np.asarray(self.costs_among(points, among)[1].min(0))
            case tree.MeanDistance(first, second):
                gaps = self.scene.distance(self.scene.sites[:, None], self.scene.sites)
                return np.asarray(
                    (self.weights(first)[:, None] * self.weights(second) * gaps).sum((0, 1))
                )
            case tree.Share(points, threshold):
                accepted = scope.centers[threshold].gaps[..., 0, :, :] <= 0
                return np.asarray((accepted * self.weights(points)).sum(-2))
        raise NotImplementedError(f"the margin cannot read {type(term).__name__}")

    def sized(self, term: tree.Node, scope: Scope) -> tuple[Array, Array]:
        """A term, and its size before its summands cancel."""
        if isinstance(term, tree.Arithmetic) and term.operator in ("+", "-"):
            values, sizes = zip(*(self.sized(part, scope) for part in term.operands), strict=True)
            return _ARITHMETIC[term.operator](*values), _ARITHMETIC["+"](*sizes)
        value = self.value(term, scope)
        return value, np.abs(value)

    def weights(self, node: tree.Node) -> Array:
        """The weight of each point in a set or a region."""
        match node:
            case tree.Mixture(first, second, weight):
                t = np.clip(self.value(weight, Scope({})), 0, 1)
                return np.asarray(t * self.weights(first) + (1 - t) * self.weights(second))
            case tree.Support(points):
                return self.weights(points)
        assert isinstance(node, tree.Set | tree.Allowed)
        if node not in self.known:
            names = self.conjecture.sets + self.conjecture.regions
            counts = self.batch.weights[names.index(node.name)]
            self.known[node] = counts / counts.sum(0)
        return self.known[node]

    def cost(self, points: tree.Node, centers: Centers) -> Array:
        """The cost of these centers on a set."""
        if points not in centers.costs:
            weights = self.weights(points)
            centers.costs[points] = self.scene.cost(weights, centers, self.conjecture.power)
        return centers.costs[points]

    @functools.cached_property
    def pool(self) -> Centers:
        """What stands for all centers."""
        return self.scene.pool(list(map(self.weights, self.optimised)), self.conjecture.power)

    def costs_among(self, points: tree.Node, among: tree.Among) -> tuple[Centers, Array]:
        """The candidates for an optimum, and their costs, which are infinite if not allowed."""
        pool = self.scene.listed if among else self.pool
        return pool, np.where(self.allowed(among, pool), self.cost(points, pool), np.inf)

    def allowed(self, among: tree.Among, centers: Centers) -> Array:
        """Whether these centers lie in all the regions."""
        inside = (self.scene.inside(self.weights(region), centers) for region in among)
        return functools.reduce(np.logical_and, inside, np.asarray(True))
