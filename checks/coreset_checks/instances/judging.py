"""What one instance says about a conjecture."""

from enum import Enum, auto

from coreset_checks.engines.vacuity import is_a_test
from coreset_theory import Undecided
from coreset_theory.evaluation.example import Example
from coreset_theory.logic.conjecture import Conjecture


class Finding(Enum):
    FAILS = auto()
    PASSES = auto()
    IRRELEVANT = auto()
    """It holds, but only since a hypothesis fails or opt = 0."""
    UNDECIDED = auto()


def judge(conjecture: Conjecture, example: Example) -> Finding:
    """Exactly, and with no solver, so that it may run in any thread."""
    world = example.world(conjecture.k, conjecture.power)
    try:
        if not world.truth(conjecture.closed, {}):
            return Finding.FAILS
    except Undecided:
        return Finding.UNDECIDED
    return Finding.PASSES if is_a_test(conjecture, world) else Finding.IRRELEVANT
