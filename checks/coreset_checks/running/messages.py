"""What the user's process and a worker send each other, besides results."""

from __future__ import annotations

from dataclasses import dataclass

from coreset_checks.engines import Engine
from coreset_checks.engines.task import RunOptions

OUT_OF_TIME = 124
"""The exit status of a worker that ended itself, since nobody stopped it at its time limit."""


@dataclass(frozen=True)
class Assignment:
    """The first message to a worker. `claim` is a pickle, which may need `path` to load."""

    engine: Engine
    claim: bytes
    lemmas: bytes
    location: str
    options: RunOptions
    has_executor: bool
    has_iterator: bool
    path: list[str]
    folder: str
    environment: dict[str, str]


@dataclass(frozen=True)
class Submit:
    """Give this job to the executor."""

    number: int
    job: bytes


@dataclass(frozen=True)
class Await:
    """Send this job's reply when it is there."""

    number: int


@dataclass(frozen=True)
class Cancel:
    """This job is no longer needed."""

    number: int


@dataclass(frozen=True)
class NextCases:
    """Send this batch of the cases of the claim's iterator."""

    batch: int


@dataclass(frozen=True)
class Finished:
    """The engine has no more to report."""
