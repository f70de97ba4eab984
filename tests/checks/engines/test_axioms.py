"""Only "an average keeps a linear inequality" is trusted: z3 shows the rest."""

import itertools

import pytest
from hypothesis import given, settings

from coreset_checks import strategies
from coreset_checks.instances.sketches import Sketch
from coreset_checks.smt.z3_solver import solve
from coreset_theory import Centers, Points, claim, forall, holds
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.logic.axioms import AXIOMS, Axiom

FALSE = Axiom("", "costs", lambda P, Q, R: forall(lambda x, y: P.cost(x) - P.cost(y) <= Q.cost(x)))
METRIC = [axiom for axiom in AXIOMS if axiom.topic != "shares"]


def holds_of_single_points(axiom):
    """No axiom names more than four points, so four cover every case, in every metric."""

    @claim(power=axiom.power or 1)
    def stated(P: Points, Q: Points, R: Centers):
        return axiom.formula(P, Q, R)

    conjecture = conjecture_of(stated)
    for size in range(1, 5):
        sketch = Sketch(conjecture, size)
        for places in itertools.product(range(min(size, 2)), repeat=len(conjecture.sets)):
            counts = {
                s: [a == p for a in range(size)]
                for s, p in zip(conjecture.sets, places, strict=True)
            }
            if solve(sketch.query.text(sketch.counting(counts)), 60, "smt").status != "unsat":
                return False
    return True


@pytest.mark.parametrize("axiom", METRIC, ids=lambda axiom: axiom.name)
def test_z3_proves_each_axiom_for_single_points(axiom):
    assert holds_of_single_points(axiom)


def test_a_false_axiom_is_caught():
    assert not holds_of_single_points(FALSE)


@settings(max_examples=25)
@given(strategies.instances("any", 4))
def test_the_exact_reference_agrees_with_each_axiom(i):
    for axiom, (P, Q) in itertools.product(METRIC, [(i.P, i.Q), (i.Q, i.P)]):
        for k, power in itertools.product((1, 2), (1, 2, 3)):
            if axiom.applies(k, power):
                assert holds(axiom.formula(P, Q, Q.support), k, power), axiom.name


@settings(max_examples=10)
@given(strategies.instances("l1"))
def test_the_axiom_on_shares(i):
    [axiom] = [axiom for axiom in AXIOMS if axiom.topic == "shares"]
    assert holds(axiom.formula(i.P, i.Q, i.P.support))
