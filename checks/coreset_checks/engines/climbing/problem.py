"""A conjecture as the search sees it: what to draw, what to keep true, and the work so far."""

from __future__ import annotations

import itertools
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from coreset_checks.engines.climbing.batch import Array, Batch, exact
from coreset_checks.engines.climbing.geometry import Geometry
from coreset_checks.engines.climbing.margin import Reading
from coreset_checks.engines.climbing.scene import QUICK, Care, Scope
from coreset_checks.engines.climbing.vocabulary import drawn_medians, largest_k
from coreset_checks.instances import parameters
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree

SETTINGS = 40
MAX_PICK = 10**6
CALL_WORK = 60_000
"""The cost of making a batch, in array entries."""


class Problem:
    """`work` counts array entries and not seconds, so that a busy machine searches the same.

    `settings` are simple values of the parameters, a column each. The `bounded` parameters are
    those, like an ε, that the hypotheses keep within ±1. `widest` is the setting that is largest
    in them. `counts` marks the whole parameters, and `k` is the size of the largest center.
    """

    def __init__(self, conjecture: Conjecture) -> None:
        self.conjecture, self.work = conjecture, 0
        self.names = conjecture.sets + conjecture.regions
        self.k = largest_k(conjecture)
        chooses = any(map(drawn_medians, tree.find(tree.Expectation, conjecture.matrix)))
        self.leans = (1, -1) if chooses else (1,)
        whole = [tree.Whole(tree.Parameter(name)) for name in conjecture.parameters]
        self.counts = np.array([w in conjecture.assumptions for w in whole], dtype=bool)[:, None]
        settings = list(itertools.islice(parameters.settings(conjecture), SETTINGS))
        rows = [[float(s[name]) for name in conjecture.parameters] for s in settings]
        self.settings = np.array(rows or [[1.0] * len(conjecture.parameters)]).T
        ranged = {p.name for r in conjecture.ranges for p in tree.find(tree.Parameter, r)}
        in_a_range = np.array([name in ranged for name in conjecture.parameters], dtype=bool)
        self.bounded = (in_a_range & (np.abs(self.settings).max(1) <= 1))[:, None] & ~self.counts
        self.widest = self.settings[:, [(np.abs(self.settings) * self.bounded).sum(0).argmax()]]
        self.inclusions = list(filter(None, map(self._inclusion, conjecture.hypotheses)))
        self.equations = list(filter(None, map(self._equation, conjecture.hypotheses)))

    def reading(self, geometry: Geometry, batch: Batch, care: Care = QUICK) -> Reading:
        reading = Reading(self.conjecture, self.conjecture.matrix, geometry, batch, care)
        reading.leans = self.leans
        return reading

    def margin(self, geometry: Geometry, batch: Batch, care: Care = QUICK) -> Array:
        """The margin of each instance."""
        reading = self.reading(geometry, batch, care)
        try:
            return reading.margin()
        finally:
            self.work += reading.scene.work + CALL_WORK

    def drawn(self, points: Array, rng: Generator) -> Batch:
        """Random sets and parameters on these points. Often the sets are even, or alike."""
        count = points.shape[-1]
        shape = (len(self.names), len(points), count)
        spread = rng.choice([0, 0.5, 2], count)
        own = np.exp(spread * rng.normal(size=shape)) * (
            rng.random(shape) < rng.choice([0.5, 0.8, 1], count)
        )
        alike = own[:1] * np.exp(rng.choice([0, 0.05, 0.3], count) * rng.normal(size=shape))
        weights = np.where(rng.random(count) < 0.4, alike, own)
        values = self.settings[:, rng.integers(self.settings.shape[1], size=count)]
        picks = rng.integers(MAX_PICK, size=(len(self.conjecture.centers), count))
        return Batch(points, weights, values, picks)

    def mended(self, geometry: Geometry, batch: Batch) -> Batch:
        """With no set empty, each Q inside its P, counts whole, and equations solved."""
        weights = np.where(batch.weights.any(1, keepdims=True), batch.weights, 1.0)
        for inner, outer in self.inclusions:
            inside = weights[inner] * (weights[outer] > 0)
            weights[inner] = np.where(inside.any(0), inside, weights[outer])
        regions = len(self.conjecture.sets)
        weights[regions:] = weights[regions:] > 0
        values = np.where(self.counts, np.maximum(np.round(batch.parameters), 1), batch.parameters)
        batch = replace(batch, weights=weights, parameters=values)
        for index, term in self.equations:
            with np.errstate(all="ignore"):
                value = self.reading(geometry, batch).value(term, Scope({}))
            batch.parameters[index] = np.nan_to_num(value, posinf=0, neginf=0)
        return batch

    def example(self, geometry: Geometry, one: Batch) -> Example:
        """An instance whose weights are whole, in exact numbers."""
        counts = dict(zip(self.names, one.weights[..., 0].astype(int).tolist(), strict=True))
        setting = dict(zip(self.conjecture.parameters, exact(one.parameters[:, 0]), strict=True))
        return geometry.example(one.points[..., 0], counts, setting)

    def _inclusion(self, hypothesis: tree.Node) -> tuple[int, int] | None:
        match hypothesis:
            case tree.Within(tree.Set(inner), tree.Support(tree.Set(outer)) | tree.Allowed(outer)):
                return self.names.index(inner), self.names.index(outer)
        return None

    def _equation(self, hypothesis: tree.Node) -> tuple[int, tree.Node] | None:
        if isinstance(hypothesis, tree.Comparison) and hypothesis.relation == "==":
            for side, term in itertools.permutations((hypothesis.left, hypothesis.right)):
                if isinstance(side, tree.Parameter) and not term.free:
                    return self.conjecture.parameters.index(side.name), term
        return None
