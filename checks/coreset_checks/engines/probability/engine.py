"""Draws real samples for a statement that holds with some probability, and judges each."""

from collections.abc import Iterator

from coreset_checks.engines import Engine
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result


def run(task: Task) -> Iterator[Result]:
    from coreset_checks.engines.probability.campaign import campaign

    return campaign(task)


ENGINE = Engine(
    "sampling", 60, ("probability",), run, imports=("coreset_checks.engines.probability.campaign",)
)
