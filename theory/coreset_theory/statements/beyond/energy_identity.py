"""The dimension-free proof, step 1."""

import itertools
from fractions import Fraction

from coreset_theory import claim, value_of
from coreset_theory.definitions.cost import cost
from coreset_theory.spaces import l1
from coreset_theory.statements.beyond.energy import SMALL_PAIRS, Sample, small_instance

STEPS = range(-1, 6)


def _gap(A: Sample, B: Sample) -> Fraction:
    """The squared distance between the means of φ over two sets."""

    def mean(points: Sample, axis: int, step: int) -> Fraction:
        return Fraction(sum(p[axis] > step for p in points), len(points))

    entries = itertools.product(range(len(A[0])), STEPS)
    return sum(((mean(A, *entry) - mean(B, *entry)) ** 2 for entry in entries), Fraction(0))


@claim(
    id="energy-identity",
    source="The dimension-free proof, step 1",
    expect="holds-in-scope",
    over=SMALL_PAIRS,
)
def energy_identity(P: Sample, Q: Sample) -> bool:
    """In ℓ1, with φ the indicator of the unit steps below a point and m_P its mean over P:
    cost(x, P) = ‖φ(x) − m_P‖² + V_P, S = ‖m_P − m_Q‖² and V_P ≤ opt(P).
    """
    i, e = small_instance(P, Q)
    weighted = [(p, Fraction(1, len(P))) for p in P]
    centers = itertools.product(STEPS, repeat=len(P[0]))
    costs = all(cost([x], weighted, l1.distance) == _gap((x,), P) + e.v_p for x in centers)
    return costs and e.s == _gap(P, Q) and e.v_p <= value_of(i.opt_p)
