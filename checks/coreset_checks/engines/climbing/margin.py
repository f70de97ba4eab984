"""How far each instance of a batch is from refuting a conjecture. A positive margin refutes it.

`Reading.score` has one case for each kind of formula. Each quantified center gets an array axis, in
front of the axes of the centers that are bound outside it.
"""

from __future__ import annotations

import functools
import math

import numpy as np

from coreset_checks.engines.climbing.batch import Array
from coreset_checks.engines.climbing.geometry import Normed
from coreset_checks.engines.climbing.scene import Centers, Scope
from coreset_checks.engines.climbing.terms import NODE_WORK, TIE, Terms
from coreset_theory.logic import tree
from coreset_theory.logic.geometry import size_of

OUT_OF_RANGE = 9.0
"""Beyond any score of a comparison."""
MAX_COMBINATIONS = 700
MAX_WIDENED = 20_000


class Reading(Terms):
    """A conjecture read on one batch. With `witnesses`, it notes the centers that refute it."""

    witnesses: list[Array] | None = None

    leans: tuple[int, ...] = (1,)
    """The ways in which the tied medians of samples are tried."""

    def margin(self) -> Array:
        """The score of the denial, for each instance."""
        scores = []
        for lean in self.leans:
            self.lean = lean
            with np.errstate(all="ignore"):
                scores.append(self.score(self.conjecture.closed, Scope({}), False))
        return np.broadcast_to(_joined(scores, every=False), len(self.batch))

    def score(self, node: tree.Node, scope: Scope, wanted: bool) -> Array:
        """Positive where a formula has the wanted truth, and the larger the more safely so."""
        self.scene.work += NODE_WORK
        match node:
            case tree.Comparison(relation, left, right):
                return self._compared(
                    relation if wanted else tree.OPPOSITE[relation], left, right, scope
                )
            case tree.Connective("not", (operand,)):
                return self.score(operand, scope, not wanted)
            case tree.Connective("implies", (hypothesis, conclusion)):
                cases = (
                    self.score(hypothesis, scope, not wanted),
                    self.score(conclusion, scope, wanted),
                )
                return _joined(list(cases), every=not wanted)
            case tree.Connective(name, operands):
                scores = [self.score(operand, scope, wanted) for operand in operands]
                return _joined(scores, every=(name == "and") == wanted)
            case tree.Constant(truth):
                return _plainly(np.asarray(bool(truth)), wanted)
            case tree.Whole(term):
                value = self.value(term, scope)
                return _plainly(np.abs(value - np.round(value)) <= TIE, wanted)
            case tree.Member(center, region):
                return _plainly(
                    self.scene.inside(self.weights(region), scope.centers[center]), wanted
                )
            case tree.Within(points, region):
                covered = (self.weights(points) <= 0) | (self.weights(region) > 0)
                return _plainly(np.asarray(covered.all(0)), wanted)
            case tree.Defined():
                return self.score(node.body, scope, wanted)
            case tree.Quantifier():
                return self._quantified(node, scope, wanted)
        raise NotImplementedError(f"the margin cannot read {type(node).__name__}")

    def _compared(
        self, relation: tree.Relation, left: tree.Node, right: tree.Node, scope: Scope
    ) -> Array:
        """A met ≤ scores 1 or more, so that a tight hypothesis does not cap the margin. A tie in <
        scores badly, so that instances on which both sides collapse do not attract the search."""
        (a, size_a), (b, size_b) = self.sized(left, scope), self.sized(right, scope)
        excess = a - b if relation in (">", ">=") else b - a
        self.scene.work += 6 * excess.size + 4 * NODE_WORK
        size = size_a + size_b
        tied = np.abs(excess) <= TIE * size + 1e-14
        gap = excess / (size + self.scene.care.noise)
        match relation:
            case "<" | ">":
                score = np.where(tied, -0.5, gap)
            case "<=" | ">=":
                score = np.where(tied | (gap > 0), 1 + gap, 3 * gap)
            case "==":
                score = np.where(tied, 1, -np.abs(gap))
            case "!=":
                score = np.where(tied, -0.5, np.abs(gap))
        return np.where(np.isfinite(gap), score, -3)

    def _quantified(self, node: tree.Quantifier, scope: Scope, wanted: bool) -> Array:
        """Scores a run of like quantifiers together, on every combination of their centers."""
        block = [node]
        while (
            isinstance(body := block[-1].body, tree.Quantifier) and body.universal == node.universal
        ):
            block.append(body)
        every = node.universal == wanted
        ranges = [self._range(quantifier, every, len(block)) for quantifier in block]
        if node is self.conjecture.closed:
            ranges = self._narrowed(block, ranges)
        inner = scope
        for quantifier, centers in zip(block, ranges, strict=True):
            inner = inner.binding(quantifier.variable, centers.on_axis(inner.depth), axes=1)
        bound = (c.sites.shape[:-3] for v, c in inner.centers.items() if v in body.free)
        self.scene.spend(math.prod(np.broadcast_shapes(*bound)))
        scores = self._in_range(block, inner, wanted)
        scores = scores.reshape((1,) * (inner.depth + 1 - scores.ndim) + scores.shape)
        flat = scores.reshape(-1, *scores.shape[len(block) :])
        roams = every and self.scene.care.rounds and any(map(self._roams, block))
        if roams or (self.witnesses is not None and not every and not scope.depth):
            best = flat.argmin(0) if every else flat.argmax(0)
            indices = np.unravel_index(best, scores.shape[: len(block)])[::-1]
            found = [centers.chosen(index) for centers, index in zip(ranges, indices, strict=True)]
            if roams:
                return self._lowered(block, found, flat.min(0), scope, wanted)
            self._note(block, found, scope, wanted)
        return np.asarray(flat.min(0) if every else flat.max(0))

    def _in_range(self, block: list[tree.Quantifier], scope: Scope, wanted: bool) -> Array:
        """The body's score, where a center that is out of range decides nothing."""
        scores = self.score(block[-1].body, scope, wanted)
        idle = OUT_OF_RANGE if block[0].universal == wanted else -OUT_OF_RANGE
        for quantifier in block:
            variable, centers = quantifier.variable, scope.centers[quantifier.variable]
            if quantifier.among:
                scores = np.where(self.allowed(quantifier.among, centers), scores, idle)
            if isinstance(variable, tree.Median):
                scores = np.where(self.is_optimal(variable, centers), scores, idle)
        return np.asarray(scores)

    def _range(self, node: tree.Quantifier, every: bool, peers: int) -> Centers:
        variable = node.variable
        if isinstance(variable, tree.Median):
            return self.cheapest(variable)
        if isinstance(variable, tree.Variable) and variable.threshold:
            return self.scene.thresholds()
        k = size_of(variable, self.conjecture.k)
        if node.among:
            return self.scene.listed(k)
        if every and self._roams(node):
            return self.scene.widened(self.pool(k), int(MAX_WIDENED ** (1 / peers)))
        return self.pool(k)

    def _roams(self, node: tree.Quantifier) -> bool:
        """Whether a quantifier ranges over all of ℝᵈ."""
        free = isinstance(node.variable, tree.Variable) and not node.variable.threshold
        return free and not node.among and isinstance(self.scene.geometry, Normed)

    def _narrowed(self, block: list[tree.Quantifier], ranges: list[Centers]) -> list[Centers]:
        """Where the Center arguments have too many combinations, the batch's picks fix some."""
        ranges = list(ranges)
        for j, picks in enumerate(self.batch.picks[: len(block) - 1]):
            crowded = math.prod(map(len, ranges)) > MAX_COMBINATIONS
            if crowded and not isinstance(block[j].variable, tree.Median):
                ranges[j] = ranges[j].chosen(picks[None] % len(ranges[j]))
        return ranges

    def _lowered(
        self,
        block: list[tree.Quantifier],
        found: list[Centers],
        least: Array,
        scope: Scope,
        wanted: bool,
    ) -> Array:
        """Pattern search from the worst centers of the pool, for worse ones that it lacks."""
        scene = self.scene
        assert isinstance(scene.geometry, Normed)
        sites = [centers.sites for centers in found]
        # A distant center takes steps in proportion to its distance.
        farthest = np.max([centers.gaps.min(-2).max(-2) for centers in found], axis=0)
        radius = np.maximum(scene.geometry.extent(scene.sites) / 2, farthest)
        for _ in range(scene.care.rounds):
            inner = Scope(scope.centers, scope.depth + 1)
            tried = [
                scene.around(s, radius * self._roams(q)) for q, s in zip(block, sites, strict=True)
            ]
            for quantifier, centers, trial in zip(block, found, tried, strict=True):
                placed = scene.placed(trial) if self._roams(quantifier) else centers
                inner = inner.binding(quantifier.variable, placed)
            scores = np.broadcast_to(
                self._in_range(block, inner, wanted), (scene.care.tries, *radius.shape)
            )
            better, best = scores.min(0) < least, scores.argmin(0)[None, ..., None, None, :]
            sites = [
                np.where(better[..., None, None, :], np.take_along_axis(trial, best, 0)[0], old)
                for old, trial in zip(sites, tried, strict=True)
            ]
            least, radius = np.minimum(least, scores.min(0)), radius * np.where(better, 1.2, 0.4)
        return least

    def _note(
        self, block: list[tree.Quantifier], found: list[Centers], scope: Scope, wanted: bool
    ) -> None:
        """Keep these witnesses, and go on to those inside the body."""
        assert self.witnesses is not None
        for quantifier, centers in zip(block, found, strict=True):
            scope = scope.binding(quantifier.variable, centers)
            if self._roams(quantifier) or isinstance(quantifier.variable, tree.Median):
                self.witnesses.extend(centers.sites)
        self.score(block[-1].body, scope, wanted)


def _joined(scores: list[Array], every: bool) -> Array:
    neutral = np.asarray(OUT_OF_RANGE if every else -OUT_OF_RANGE)
    return functools.reduce(np.minimum if every else np.maximum, scores, neutral)


def _plainly(truth: Array, wanted: bool) -> Array:
    return np.where(truth == wanted, 2.0, -3.0)
