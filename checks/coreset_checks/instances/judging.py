"""What one instance says about a conjecture, and whether it could have shown it false."""

from __future__ import annotations

import itertools
from contextlib import suppress
from enum import Enum, auto

from coreset_checks.instances.demands import largest_k
from coreset_theory import Points, Undecided, exists
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.counterexample import placed
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join

TOO_NARROW = (
    "nothing in it could have refuted the claim: that takes an instance that meets the hypotheses, "
    "has more than k distinct points, does not lie on a line and, if there is a coreset, has Q ≠ P"
)


class Judgement(Enum):
    FAILS = auto()
    PASSES = auto()
    """It holds, on an instance that could have refuted it."""
    IRRELEVANT = auto()
    """It holds, but a hypothesis fails, or opt = 0, or Q = P, or the points lie on a line."""
    UNDECIDED = auto()


def judge(conjecture: Conjecture, example: Example) -> Judgement:
    """Exactly, and with no solver, so that it may run in any thread."""
    if (fitted := placed(conjecture, example)) is None:
        return Judgement.IRRELEVANT
    world = fitted.world(conjecture.k, conjecture.power)
    try:
        if not world.decide(conjecture.closed, {}):
            return Judgement.FAILS
    except Undecided:
        return Judgement.UNDECIDED
    return Judgement.PASSES if is_a_test(conjecture, world) else Judgement.IRRELEVANT


def is_a_test(conjecture: Conjecture, world: FiniteWorld) -> bool:
    """Whether the instance is one on which the conjecture could have failed."""
    with suppress(Undecided):
        if _has_another_coreset(conjecture, world) and _is_spread_out(conjecture, world):
            is_wide = conjecture.dimension == 1 or _leaves_the_line(conjecture, world)
            return is_wide and not world.truth(conjecture.unmet, {})
    return False


def spread_out(conjecture: Conjecture) -> list[tree.Node]:
    """The data has opt > 0: each Instance argument's P does, or else some set does."""
    if data := _data(conjecture):
        return [(Points(points).opt > 0).node for points in data]
    cases = [(Points(tree.Set(name)).opt > 0).node for name in conjecture.sets]
    return [join("or", cases)] if cases else []


def differing(conjecture: Conjecture) -> list[tree.Node]:
    """Some coreset differs from its data."""
    sets = [(Points(data), Points(coreset)) for data, coreset in _pairs(conjecture)]
    cases = [exists(lambda x, P=P, Q=Q: P.cost(x) != Q.cost(x)).node for P, Q in sets]
    return [join("or", cases)] if cases else []


def _data(conjecture: Conjecture) -> list[tree.Node]:
    inclusions = (a for a in conjecture.assumptions if isinstance(a, tree.Within))
    return [a.region.points for a in inclusions if isinstance(a.region, tree.Support)]


def _pairs(conjecture: Conjecture) -> list[tuple[tree.Node, tree.Node]]:
    pairs = [(pair.data, pair.coreset) for pair in tree.find(tree.Pair, conjecture.matrix)]
    if {"P", "Q"} <= set(conjecture.sets):
        pairs.append((tree.Set("P"), tree.Set("Q")))
    return [(data, coreset) for data, coreset in dict.fromkeys(pairs) if data != coreset]


def _has_another_coreset(conjecture: Conjecture, world: FiniteWorld) -> bool:
    pairs = _pairs(conjecture)
    return not pairs or any(list(world.weights(P)) != list(world.weights(Q)) for P, Q in pairs)


def _support(world: FiniteWorld, points: tree.Node) -> set[int]:
    return {site for site, weight in enumerate(world.weights(points)) if weight}


def _is_spread_out(conjecture: Conjecture, world: FiniteWorld) -> bool:
    k = largest_k(conjecture)
    if data := _data(conjecture):
        return all(len(_support(world, points)) > k for points in data)
    sizes = [len(_support(world, tree.Set(name))) for name in conjecture.sets]
    return not sizes or max(sizes) > k


def _leaves_the_line(conjecture: Conjecture, world: FiniteWorld) -> bool:
    """Whether the sets have three points of which none lies between the other two."""
    sites = set().union(*(_support(world, tree.Set(name)) for name in conjecture.sets))
    for a, b, c in itertools.combinations(sites or range(world.size), 3):
        with suppress(Undecided):
            sides = [world.distance(a, b), world.distance(b, c), world.distance(a, c)]
            if all(sides[i] < sides[i - 1] + sides[i - 2] for i in range(3)):
                return True
    return False
