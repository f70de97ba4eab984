"""Refutes a claim by a search in floating point. It never passes one."""

from collections.abc import Iterator

from coreset_checks.engines.task import Task
from coreset_checks.instances.refutation import refutation, suspicion
from coreset_checks.reporting.results import Result


def run(task: Task) -> Iterator[Result]:
    # NumPy is imported in the worker, so that the launcher and the other engines never wait for it.
    from coreset_checks.engines.climbing.search import BUDGET, findings

    for finding in findings(task.conjecture, task.options.seed, task.options.scaled(BUDGET)):
        if finding.confirmed:
            yield from refutation(task.conjecture, finding.example)
        else:
            yield suspicion(finding.example)
