"""One claim, as an engine is given it."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from coreset_theory import Claim, InputError
from coreset_theory.claims.conjecture import Conjecture, conjecture_of
from coreset_theory.proofs.proof import Theorem

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Spread = Callable[[Callable[[Any], Any], Iterable[Any], int], Iterator[tuple[Any, Any]]]


class LostJob(InputError):
    """The executor gave no outcome for a job."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"a job was lost, so its work does not count: {cause}")


@dataclass(frozen=True)
class RunOptions:
    """The settings of a run, as `check` describes them.

    `error_budget` is the most probability with which a statistical test may refute a claim wrongly.
    """

    timeout: float = 20.0
    seed: int = 0
    thorough: bool = False
    error_budget: float = 1e-9
    effort: int = 0
    resume: Path | None = None

    def scaled(self, cases: int, factor: int = 5) -> int:
        """How many random cases to try: `factor` times more in a thorough run."""
        return cases * factor if self.thorough else cases


@dataclass(frozen=True)
class Task:
    """A claim with its expected verdict removed. `spread` is `each` on an executor."""

    claim: Claim
    options: RunOptions = field(default_factory=RunOptions)
    spread: Spread | None = None
    lemmas: tuple[Theorem, ...] = ()
    """The proof of each claim in `claim.using`."""

    def each(
        self, function: Callable[[Item], Outcome], items: Iterable[Item], batch: int
    ) -> Iterator[tuple[Item, Outcome]]:
        """Each item with its outcome, in order. An executor gets `batch` of them in a job.

        The function must draw nothing at random and call no solver.
        """
        if self.spread is not None:
            return self.spread(function, items, batch)
        return ((item, function(item)) for item in items)

    def __reduce__(self) -> tuple[Any, ...]:
        """A job must not carry `spread`, whose connection means nothing in another process."""
        return Task, (self.claim, self.options)

    @functools.cached_property
    def conjecture(self) -> Conjecture:
        """The claim's formula. This runs the user's code, so only a worker may ask for it."""
        return conjecture_of(self.claim)


@functools.cache
def version() -> str:
    """Jobs and saved sweeps hold only within one version of this package and of Python."""
    from importlib import metadata

    python = ".".join(map(str, sys.version_info[:2]))
    return f"{metadata.version('stable-coresets')} on Python {python}"
