"""Records a statement that is taken from the literature. Nothing is checked."""

from collections.abc import Iterator

from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict


def run(task: Task) -> Iterator[Result]:
    yield Result(Verdict.CITED, "taken from the literature, and not checked here")
