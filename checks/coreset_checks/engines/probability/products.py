"""Refutes a claim about thresholds on a population with many independent coordinates.

A threshold looks at one coordinate, so a sample fails if it fails on any coordinate alone. Uniform
draws from a product of d copies of a line have independent coordinates. If one fails with
probability f, then some one does with probability 1 − (1 − f)ᵈ.
"""

from __future__ import annotations

import bisect
from dataclasses import dataclass, replace
from fractions import Fraction

from coreset_checks.engines.probability import shapes
from coreset_checks.engines.probability.estimating import estimate
from coreset_checks.engines.probability.refuting import failing_runs, refuted, rounded_down
from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.reporting.results import Result
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.finite_world import is_threshold
from coreset_theory.evaluation.samples import at_least_once
from coreset_theory.logic import tree

DIMENSIONS = (100, 10**6, 10**30)
COUNTS = ((1, 1), (4, 3))
MAX_SIZE = 3000
SETTINGS = 3


class _Unlisted(Exception):
    """The claim's size or probability asks for something that only a listed population has."""


@dataclass(frozen=True)
class _Product:
    """The `p` of d copies of two points, whose counts add up to `on_a_line`."""

    d: int
    on_a_line: int

    def __getattr__(self, name: str) -> int:
        if name != "n" or self.d > 100:
            raise _Unlisted
        return int(self.on_a_line**self.d)


@dataclass(eq=False)
class _Coordinate(Scenario):
    """One coordinate of a product, with the size and probability that the whole is given."""

    copies: int = 1

    @property
    def _p(self) -> object:
        return _Product(self.copies, self.population.n)

    @property
    def dimension(self) -> None:
        return None


def fails_by_coordinate(conjecture: Conjecture) -> bool:
    """Whether a sample that fails on one of its coordinates must fail."""
    inclusions = all(
        isinstance(a, tree.Within) or tree.is_arithmetic(a) for a in conjecture.assumptions
    )
    is_uniform = conjecture.sampling is None or conjecture.sampling.importance is None
    return is_uniform and inclusions and not conjecture.centers and _inherited(conjecture.body)


def refute_on_a_product(settings: list[Scenario]) -> Result | None:
    """A refutation in as few dimensions as were found to give one."""
    task = settings[0].task
    if not tree.find(tree.Share, task.conjecture.body) or not fails_by_coordinate(task.conjecture):
        return None
    smallest = sorted(settings, key=lambda scenario: scenario.size)
    for d in [task.claim.dimension] if task.claim.dimension else DIMENSIONS:
        for scenario in (*smallest[:SETTINGS], *smallest[SETTINGS :: 2 * SETTINGS]):
            for counts in COUNTS:
                line = shapes.on_a_line(task.claim.space, (0, 1), counts, "two points")
                coordinate = _Coordinate(task, line, scenario.setting, copies=d)
                if (
                    _seems_to_fail(coordinate)
                    and (found := _summed(_fewest(coordinate))) is not None
                ):
                    return found
    return None


def _inherited(node: tree.Node) -> bool:
    """Whether the formula, if false on one coordinate, is false on all of them together."""
    match node:
        case _ if tree.is_arithmetic(node):
            return True
        case tree.Defined():
            return _inherited(node.body)
        case tree.Connective("and" | "or", operands):
            return all(map(_inherited, operands))
        case tree.Connective("implies", (hypothesis, conclusion)):
            return tree.is_arithmetic(hypothesis) and _inherited(conclusion)
        case tree.Quantifier(True, _, (), body) if is_threshold(node):
            measured: tuple[type, ...] = (
                tree.Quantifier,
                tree.Cost,
                tree.Opt,
                tree.MeanDistance,
                tree.Within,
            )
            measured += (tree.Average, tree.Expectation, tree.Wasserstein)
            return not any(isinstance(part, measured) for part in tree.walk(body))
    return False


def _seems_to_fail(coordinate: _Coordinate) -> bool:
    try:
        if not coordinate.is_relevant or coordinate.size > MAX_SIZE:
            return False
    except _Unlisted:
        return False
    allowed = 1 - coordinate.probability
    chance = estimate(coordinate, _tail(coordinate)).chance
    return at_least_once(Fraction(min(chance, 1)), coordinate.copies) > allowed


def _tail(coordinate: _Coordinate) -> float:
    return max(float(1 - coordinate.probability), 1e-15) / (16 * coordinate.copies)


def _fewest(coordinate: _Coordinate) -> _Coordinate:
    def fails(copies: int) -> bool:
        return _seems_to_fail(replace(coordinate, copies=copies))

    if coordinate.copies > 10**9 or coordinate.task.claim.dimension:
        return coordinate
    fewest = 1 + bisect.bisect_left(range(1, coordinate.copies), True, key=fails)
    return replace(coordinate, copies=fewest)


def _summed(coordinate: _Coordinate) -> Result | None:
    sampler, d, allowed = coordinate.sampler, coordinate.copies, 1 - coordinate.probability
    ways = 0
    for sample in filter(coordinate.fails_exactly, failing_runs(coordinate, _tail(coordinate))):
        ways += sampler.ways(sample)
        one = _shortened(Fraction(ways, sampler.sequences))
        if (chance := at_least_once(one, d)) > allowed:
            shown = rounded_down(chance.numerator, chance.denominator, allowed)
            grounds = (
                f"with probability at least {shown} > {allowed} on the product of d = {d:,} copies "
                f"of P. Its coordinates are independent, and each fails with probability "
                f"f ≥ {one}, so one of them does with probability 1 − (1 − f)^d"
            )
            evidence = {
                "failure_probability_at_least": str(shown),
                "product": {"copies": d, "failure_probability_of_one": str(one)},
            }
            method = f"summed exactly on each of {d:,} independent coordinates"
            return refuted(coordinate, sample, grounds, method, evidence)
    return None


def _shortened(chance: Fraction) -> Fraction:
    """A short number that is at most `chance`, which is positive."""
    scale = 10 ** (len(str(chance.denominator // chance.numerator)) + 3)
    return Fraction(int(chance * scale), scale)
