"""Asks z3 for a counterexample on a few points, from the smallest size up."""

import time
from collections.abc import Iterator
from functools import cache

from coreset_checks.engines import Engine
from coreset_checks.engines.search.search import search
from coreset_checks.engines.task import Task
from coreset_checks.engines.vacuity import satisfiability
from coreset_checks.instances.refutation import refutation
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.evaluation.example import Example


def run(task: Task) -> Iterator[Result]:
    hypotheses = cache(lambda: satisfiability(task.conjecture, task.seed))

    def report(scope: str) -> Iterator[Result]:
        if hypotheses().met:
            yield Result(Verdict.IN_SCOPE, scope, notes=(hypotheses().note,))
        elif proof := hypotheses().impossible:
            yield Result(Verdict.VACUOUS, hypotheses().note, axioms=proof.axioms)

    # A scope needs the hypotheses checked. Most searches end sooner, with a counterexample.
    quiet_until, scope = time.monotonic() + task.timeout / 10, ""
    for outcome in search(task.conjecture, task.seed):
        if isinstance(outcome, Example):
            yield from refutation(task.conjecture, outcome)
            return
        scope = outcome
        if time.monotonic() > quiet_until:
            yield from report(scope)
    if scope:
        yield from report(scope)


ENGINE = Engine("z3 search", 20, ("geometry", "reals"), run)
