"""The float reading of terms. `Terms.value` has one case for each kind of term."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable

import numpy as np

from coreset_checks.engines.climbing.batch import Array, Batch
from coreset_checks.engines.climbing.expectations import expected
from coreset_checks.engines.climbing.geometry import Geometry
from coreset_checks.engines.climbing.scene import Care, Centers, Scene, Scope
from coreset_checks.engines.climbing.vocabulary import objectives
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.claims.sampling import SAMPLE
from coreset_theory.logic import tree

TIE = 1e-10
"""Two sides that differ by less than this share of their size are equal."""
MEDIANS = 4
"""How many of a set's cheapest centers are tried as its median."""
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
_FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "sqrt": np.sqrt,
    "log": lambda a: np.log(np.where(a > 0, a, np.nan)),
    "exp": np.exp,
    "ceil": lambda a: np.ceil(a - TIE * np.abs(a)),
}


class Terms:
    """The terms of `root`, a part of a conjecture, on one batch. A term with no value is NaN."""

    lean = 1
    """Whether the tied medians of a sample make an expectation large (1) or small (−1)."""

    def __init__(
        self, conjecture: Conjecture, root: tree.Node, geometry: Geometry, batch: Batch, care: Care
    ) -> None:
        self.conjecture, self.root, self.batch = conjecture, root, batch
        self.scene = Scene(geometry, batch, care)
        self.known: dict[tree.Node, Array] = {}
        self.pools: dict[int, Centers] = {}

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
            case tree.Function(name, argument):
                value, size = self.sized(argument, scope)
                cancels = np.abs(value) < TIE * size
                return _FUNCTIONS[name](np.where(cancels, 0, value))
            case tree.Cost(points, center, _, power):
                return self.cost(points, scope.centers[center], power)
            case tree.Distance(first, second):
                a, b = scope.centers[first].sites, scope.centers[second].sites
                gaps = self.scene.distance(a[..., None, :, :], b[..., None, :, :, :])
                return np.asarray(gaps.min((-3, -2)))
            case tree.Opt():
                if term not in self.known:
                    self.known[term] = self.candidates(term)[1].min(0)
                return self.known[term]
            case tree.Average() | tree.Expectation():
                return self.sized(term, scope)[0]
            case tree.Mass():
                return self.known[term]
            case tree.MeanDistance(first, second, power):
                pairs = self.weights(first)[:, None] * self.weights(second)
                return np.asarray((pairs * self.scene.gaps**power).sum((0, 1)))
            case tree.Wasserstein(first, second, power):
                if term not in self.known:
                    sets = self.weights(first), self.weights(second)
                    self.known[term] = self.scene.coupling_cost(*sets, power)
                return self.known[term]
            case tree.Share(points, threshold):
                accepted = scope.centers[threshold].gaps[..., 0, :, :] <= 0
                return np.asarray((accepted * self.weights(points)).sum(-2))
        raise NotImplementedError(f"the margin cannot read {type(term).__name__}")

    def sized(self, term: tree.Node, scope: Scope) -> tuple[Array, Array]:
        """A term, and its size before its summands cancel."""
        if isinstance(term, tree.Arithmetic) and term.operator in ("+", "-"):
            values, sizes = zip(*(self.sized(part, scope) for part in term.operands), strict=True)
            return _ARITHMETIC[term.operator](*values), _ARITHMETIC["+"](*sizes)
        if isinstance(term, tree.Expectation):
            return expected(self, term, scope)
        if isinstance(term, tree.Average):
            weights = self.weights(term.points)[(slice(None), *[None] * scope.depth)]
            each = self.sized(term.body, self.at_each_point(term, scope))
            value, size = (np.where(weights > 0, weights * part, 0).sum(0) for part in each)
            return value, size
        value = self.value(term, scope)
        return value, np.abs(value)

    def at_each_point(self, average: tree.Average, scope: Scope) -> Scope:
        """The scope of an average's body, in which the points lie along a new axis."""
        inner = scope.binding(average.variable, self.scene.listed(1).on_axis(scope.depth), axes=1)
        shapes = (inner.centers[c].sites.shape[:-3] for c in (average.variable, *average.free))
        self.scene.spend(4 * math.prod(np.broadcast_shapes(*shapes)))
        self.scene.work += 4 * NODE_WORK
        return inner

    def copied(self, root: tree.Node, copies: int) -> Terms:
        """The terms of `root` on so many copies of the batch, one after the other."""
        batch = self.batch.take(np.tile(np.arange(len(self.batch)), copies))
        terms = Terms(self.conjecture, root, self.scene.geometry, batch, self.scene.care)
        terms.lean, terms.scene.most_entries = self.lean, self.scene.most_entries // copies
        terms.scene.work += 40 * NODE_WORK + batch.points.size + batch.weights.size
        for node in tree.walk(root):
            if isinstance(node, tree.Opt | tree.Wasserstein) and not node.is_drawn:
                terms.known[node] = np.tile(self.value(node, Scope({})), copies)
        return terms

    def take_sample(self, weights: Array) -> None:
        """Let Q have these weights, whose total is its mass."""
        self.known[tree.Mass(SAMPLE)] = weights.sum(0)
        self.known[SAMPLE] = weights / weights.sum(0)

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

    def cost(self, points: tree.Node, centers: Centers, power: int | None) -> Array:
        """The cost of these centers on a set."""
        key = points, power or self.conjecture.power
        if key not in centers.costs:
            centers.costs[key] = self.scene.cost(self.weights(points), centers, key[1])
        return centers.costs[key]

    def pool(self, k: int) -> Centers:
        """What stands for all centers of at most k points."""
        if k not in self.pools:
            has_q = SAMPLE in self.known or SAMPLE.name in self.conjecture.sets
            wanted = [
                (self.weights(each.points), each.k, each.power)
                for each in objectives(self.root, self.conjecture.k, self.conjecture.power)
                if each.k <= k and (has_q or not each.points.is_drawn)
            ]
            self.pools[k] = self.scene.pool(k, wanted)
        return self.pools[k]

    def candidates(self, best: tree.Opt | tree.Median) -> tuple[Centers, Array]:
        """The candidates for an optimum, and their costs, which are infinite if not allowed."""
        k = best.k or self.conjecture.k
        pool = self.scene.listed(k) if best.among else self.pool(k)
        costs = self.cost(best.points, pool, best.power)
        return pool, np.where(self.allowed(best.among, pool), costs, np.inf)

    def cheapest(self, median: tree.Median) -> Centers:
        """The few candidates that cost least."""
        pool, costs = self.candidates(median)
        return pool.chosen(np.argsort(costs, axis=0, kind="stable")[:MEDIANS])

    def is_optimal(self, median: tree.Median, centers: Centers) -> Array:
        """Whether each of these centers can be the median."""
        least = self.candidates(median)[1].min(0)
        cheap = self.cost(median.points, centers, median.power) <= least * (1 + TIE)
        return np.asarray(cheap & self.allowed(median.among, centers))

    def allowed(self, among: tree.Among, centers: Centers) -> Array:
        """Whether these centers lie in all the regions."""
        inside = (self.scene.inside(self.weights(region), centers) for region in among)
        return functools.reduce(np.logical_and, inside, np.asarray(True))
