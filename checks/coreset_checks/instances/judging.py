"""What one instance says about a conjecture."""

from enum import Enum, auto

from coreset_theory import Points, Undecided
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join


class Judgement(Enum):
    FAILS = auto()
    PASSES = auto()
    IRRELEVANT = auto()
    """It holds, but only since a hypothesis fails or opt = 0."""
    UNDECIDED = auto()


def judge(conjecture: Conjecture, example: Example) -> Judgement:
    """Exactly, and with no solver, so that it may run in any thread."""
    world = example.world(conjecture.k, conjecture.power)
    try:
        if not world.truth(conjecture.closed, {}):
            return Judgement.FAILS
    except Undecided:
        return Judgement.UNDECIDED
    return Judgement.PASSES if is_a_test(conjecture, world) else Judgement.IRRELEVANT


def is_a_test(conjecture: Conjecture, world: FiniteWorld) -> bool:
    """Whether an instance meets the hypotheses, with opt > 0."""
    try:
        return not world.truth(conjecture.denying(*spread_out(conjecture)).closed, {})
    except Undecided:
        return False


def spread_out(conjecture: Conjecture) -> list[tree.Node]:
    """The data has opt > 0: each Instance argument's P does, or else some set does."""
    inclusions = [a for a in conjecture.assumptions if isinstance(a, tree.Within)]
    if data := [a.region.points for a in inclusions if isinstance(a.region, tree.Support)]:
        return [(Points(points).opt > 0).node for points in data]
    cases = [(Points(tree.Set(name)).opt > 0).node for name in conjecture.sets]
    return [join("or", cases)] if cases else []
