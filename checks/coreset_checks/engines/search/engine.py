"""Asks z3 for a counterexample on a few points, from the smallest size up."""

import time
from collections.abc import Iterator

from coreset_checks.engines.search.adequacy import Adequacy
from coreset_checks.engines.search.search import Scope, search
from coreset_checks.engines.task import Task
from coreset_checks.instances.judging import TOO_NARROW
from coreset_checks.instances.refutation import refutation
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.evaluation.example import Example


def run(task: Task) -> Iterator[Result]:
    adequacy = Adequacy(task.conjecture)

    def report(scope: Scope) -> Result:
        if adequacy.of(scope) is None:
            return Result(Verdict.UNKNOWN, f"no counterexample in {scope.words}; but {TOO_NARROW}")
        return Result(Verdict.IN_SCOPE, scope.words)

    # A scope has its hypotheses checked, which takes time. Most searches end sooner.
    quiet_until = time.monotonic() + task.options.timeout / 10
    scope = None
    for outcome in search(task.conjecture, task.options.seed):
        if isinstance(outcome, Example):
            yield from refutation(task.conjecture, outcome)
            return
        scope = outcome
        if time.monotonic() > quiet_until:
            yield report(scope)
    if scope:
        yield report(scope)
