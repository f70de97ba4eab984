"""Collects a `@claim` named `test_…` as a test, which passes as `coresets check` would.

pytest loads this in every project of the environment, so it imports nothing else of ours until it
meets a claim.
"""

from __future__ import annotations

import inspect
import sys
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from coreset_theory import Claim


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("stable-coresets")
    group.addoption("--claim-timeout", type=float, help="Seconds for each claim.")
    group.addoption("--claim-seed", type=int, default=0, help="Seed of every random choice.")
    group.addoption("--claim-thorough", action="store_true", help="Run every engine to its end.")


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(
    collector: pytest.Module | pytest.Class, name: str, obj: object
) -> pytest.Item | None:
    claims = sys.modules.get("coreset_theory.claims.claim")
    if claims is None or not collector.funcnamefilter(name):
        return None
    claim, marks = _without_marks(obj)
    if not isinstance(claim, claims.Claim):
        return None
    item = ClaimTest.from_parent(collector, name=name, claim=claim)
    for mark in (*marks, *getattr(claim.function, "pytestmark", ())):
        item.add_marker(getattr(pytest.mark, mark.name).with_args(*mark.args, **mark.kwargs))
    return item


def _without_marks(marked: object) -> tuple[Any, list[pytest.Mark]]:
    """A mark above `@claim` does not find a function, so it takes the claim as an argument."""
    marks = []
    while isinstance(marked, pytest.MarkDecorator) and marked.args:
        mark = getattr(pytest.mark, marked.name).with_args(*marked.args[:-1], **marked.kwargs)
        marks.append(mark.mark)
        marked = marked.args[-1]
    return marked, marks


class ClaimTest(pytest.Item):
    """One claim. A failure shows the verdict in full, with its counterexample."""

    def __init__(self, *, claim: Claim, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.claim = claim

    def runtest(self) -> None:
        from coreset_checks.reporting.status import exit_status
        from coreset_checks.running.checking import check

        option = self.config.option
        result = check(self.claim, option.claim_timeout, option.claim_seed, option.claim_thorough)
        if exit_status([self.claim], [result]):
            expected = f"  expected  {self.claim.expect}\n" if self.claim.expect else ""
            pytest.fail(f"{result!r}\n{expected}", pytrace=False)

    def reportinfo(self) -> tuple[str, int, str]:
        code = inspect.unwrap(self.claim.function).__code__
        return str(self.path), code.co_firstlineno - 1, self.name
