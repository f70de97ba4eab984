"""Proves a claim for every space, size and parameter value, from the axioms about costs."""

from collections.abc import Iterator

from coreset_checks.engines.proof.prover import prove
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result


def run(task: Task) -> Iterator[Result]:
    if proof := prove(task.conjecture, (0.2, 1.5, task.options.timeout / 4)):
        space = task.claim.space.description
        yield proof.result(f"{space}, with any sets and parameters")
