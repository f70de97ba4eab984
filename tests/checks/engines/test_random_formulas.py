"""The engines against each other, on formulas that nobody chose."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coreset_checks.engines.proof import attempts
from coreset_checks.engines.proof.prover import prove
from coreset_checks.engines.random_instances import examples
from coreset_checks.engines.search.search import run
from coreset_checks.engines.search.stages import SearchPlan
from coreset_checks.instances.sketches import Sketch
from coreset_checks.smt.z3_solver import solve
from coreset_theory import (
    Centers,
    Instance,
    Real,
    Undecided,
    claim,
    exists,
    forall,
    implies,
    maximum,
    minimum,
    mix,
    pair,
    rcda,
    stable,
    strong,
    weak,
)
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.logic.axioms import Axiom

SETTINGS = [{"eps": Fraction(value)} for value in ("1/2", "0", "2", "-1/3")]


def random_term(rng, i, eps, centers, depth, k):
    def smaller():
        return random_term(rng, i, eps, centers, depth - 1, k)

    x, y = (rng.choice([*centers, *centers, i.median]) for _ in range(2))
    leaves = [i.cost_p(x), i.cost_q(x), i.cost_p(x), i.cost_q(x), i.opt_p, i.opt_q]
    if not depth or rng.random() < 0.4:
        return rng.choice(leaves + [i.dist(x, y), i.P.mean_distance(i.Q)] * (k == 1))
    a, b = smaller(), smaller()
    return rng.choice(
        [a + b, a + b, a - b, 2 * a, a / 2, (1 + eps) * a, abs(a - b), maximum(a, b), minimum(a, b)]
    )


def random_formula(rng, instances, eps, centers, depth, k):
    def smaller(*more):
        return random_formula(rng, instances, eps, [*centers, *more], depth - 1, k)

    i = rng.choice(instances)
    if depth <= 0:
        a, b = (random_term(rng, i, eps, centers, 1, k) for _ in range(2))
        return rng.choice([a <= b, a <= b, a <= 2 * b, a < b, a == b, a != b, a > b])
    return rng.choice(
        [
            lambda: forall(lambda x: smaller(x)),
            lambda: forall(lambda x, y: smaller(x, y)),
            lambda: exists(lambda x: smaller(x), among=rng.choice([None, None, i.Q])),
            lambda: implies(smaller(), smaller()),
            lambda: smaller() & smaller(),
            lambda: smaller() | ~smaller(),
            lambda: smaller() == smaller(),
            lambda: rng.choice(
                [strong(i, eps), rcda(i, eps), weak(i, eps, 1), stable(i, eps, 2 * eps)]
            ),
        ]
    )()


def random_conjecture(seed, space="any"):
    rng = random.Random(seed)
    k, power = rng.choice([(1, 1)] * 4 + [(2, 1), (1, 2)]) if space == "any" else (1, 1)

    @claim(space=space, k=k, power=power)
    def stated(i: Instance, allowed: Centers, eps: Real):
        others = [i.restrict(allowed), pair(i.Q, i.P), pair(mix(i.P, i.Q, 0.5), i.Q), i, i]
        return random_formula(rng, [i, rng.choice(others)], eps, [], rng.randint(1, 2), k)

    return conjecture_of(stated)


def contradictions(seeds):
    outcomes = Counter()
    for conjecture in map(random_conjecture, seeds):
        stages = itertools.islice(SearchPlan(conjecture, 0).stages(), 4)
        refuted = any(isinstance(run(stage.probes), Example) for stage in stages)
        outcomes[bool(prove(conjecture, [0.02])), refuted] += 1
    return outcomes


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 1000), marks=pytest.mark.slow)]
)
def test_no_proof_meets_a_counterexample(seeds):
    outcomes = contradictions(seeds)
    assert outcomes[True, True] == 0
    assert outcomes[True, False] >= len(seeds) / 10
    assert outcomes[False, True] >= len(seeds) / 10


def test_a_false_axiom_would_be_noticed(monkeypatch):
    false = Axiom("", "sign", lambda P, Q, R: forall(lambda x: P.cost(x) <= Q.cost(x)))
    monkeypatch.setattr(attempts, "AXIOMS", (*attempts.AXIOMS, false))
    assert any(contradictions([seed])[True, True] for seed in range(40))


def agree(seed, space, data):
    conjecture = random_conjecture(seed, space)
    values = [{name: s[name] for name in conjecture.parameters} for s in SETTINGS]
    example = data.draw(examples(conjecture, values))
    if space == "l1":
        line = sorted({row[0]: a for a, row in enumerate(example.rows)}.items())
        kept = example.keeping([a for _, a in line])
        example = Example(kept.space, tuple((x,) for x, _ in line), kept.counts, kept.parameters)
    else:
        example = example.keeping(range(min(4, len(example.rows))))
    if not all(map(any, example.counts.values())):
        return
    sketch = Sketch(conjecture, len(example.rows))
    fixed = {
        **example.parameters,
        **sketch.placing(example.rows),
        **sketch.counting(example.counts),
    }
    status = solve(sketch.query.text(fixed), 2, "quantified").status
    try:
        false = not example.world(conjecture.k, conjecture.power).truth(conjecture.closed, {})
    except Undecided:
        return
    assert status in ("sat" if false else "unsat", "unknown")
    assert refutes(conjecture, example) == false


@pytest.mark.parametrize("space", ["any", "l1"])
@settings(max_examples=60)
@given(seed=st.integers(0, 10**9), data=st.data())
def test_symbolic_and_exact_evaluation_agree(space, seed, data):
    agree(seed, space, data)


@pytest.mark.slow
@pytest.mark.parametrize("space", ["any", "l1"])
@settings(max_examples=1500)
@given(seed=st.integers(0, 10**9), data=st.data())
def test_symbolic_and_exact_evaluation_agree_at_length(space, seed, data):
    agree(seed, space, data)
