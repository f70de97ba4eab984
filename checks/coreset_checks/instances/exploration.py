"""Runs Hypothesis as a search, outside any test: seeded, silent, and with no files."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

Case = TypeVar("Case")


class _Failed(Exception):
    """Tells Hypothesis that a case fails."""


def explore(
    strategy: SearchStrategy[Case],
    fails: Callable[[Case], bool],
    cases: int,
    seed: int,
    shrink: bool = True,
) -> list[Case]:
    """A list of the smallest failing case, or an empty one. `fails` may call `target`."""
    failures: list[Case] = []
    phases = [Phase.generate, Phase.target]
    if shrink:
        phases.append(Phase.shrink)

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=cases,
        database=None,
        deadline=None,
        derandomize=False,
        phases=phases,
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategy)
    def attempt(case: Case) -> None:
        if fails(case):
            failures.append(case)
            raise _Failed

    with suppress(_Failed, Unsatisfiable):
        attempt()
    return failures[-1:]
