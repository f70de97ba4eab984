"""What a researcher would try without this product. Neither makes its counterexample small."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import z3
from hypothesis import strategies as st

from coreset_checks.engines import Engine
from coreset_checks.engines.random_instances import examples
from coreset_checks.engines.task import Task
from coreset_checks.instances.exploration import explore
from coreset_checks.instances.sketches import Sketch
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.listed import arithmetic
from coreset_theory.logic.conjecture import conjecture_of

SHARE_PER_SIZE = 1 / 4
"""Of the time limit, so that z3 is not stuck for good on a size that has no counterexample."""

_PARAMETERS = st.one_of(
    st.builds(Fraction, st.just(1), st.integers(1, 30)),
    st.builds(Fraction, st.integers(0, 250), st.just(1000)),
    st.builds(Fraction, st.integers(-2, 30), st.integers(1, 30)),
    st.builds(Fraction, st.integers(1, 1000), st.integers(1, 10)),
)


def _random_testing(task: Task) -> Iterator[Result]:
    conjecture = conjecture_of(task.claim)
    values = st.fixed_dictionaries(dict.fromkeys(conjecture.parameters, _PARAMETERS)).filter(
        lambda v: all(arithmetic(v).truth(condition, {}) for condition in conjecture.ranges)
    )
    nothing = st.just(Example(conjecture.space, (), {}))
    instances = examples(conjecture, [{}]) if conjecture.sets else nothing
    cases = st.builds(lambda v, example: replace(example, parameters=v), values, instances)
    if explore(cases, lambda case: refutes(conjecture, case), sys.maxsize, task.seed, shrink=False):
        yield Result(Verdict.REFUTED)


def _naive_encoding(task: Task) -> Iterator[Result]:
    conjecture = conjecture_of(task.claim)
    for size in itertools.count(1) if conjecture.sets else [1]:
        solver = z3.Solver()
        if conjecture.sets:
            solver.set("timeout", int(1000 * SHARE_PER_SIZE * task.timeout) + 1)
        solver.from_string(Sketch(conjecture, size).query.text())
        status = solver.check()
        if status == z3.sat:
            yield Result(Verdict.REFUTED)
            return
    if status == z3.unsat:
        yield Result(Verdict.PROVED)


BASELINES = {
    Engine("Hypothesis", 0, ("geometry", "reals"), _random_testing): (),
    Engine("z3", 0, ("geometry", "reals"), _naive_encoding): ("reals",),
}
"""Each baseline, and the forms of claim that it can prove as well as refute."""
