"""One claim, as an engine is given it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coreset_checks.engines.proof.prover import prove
from coreset_checks.running.jobs import Item, Outcome, through_relay
from coreset_theory import Claim, InputError
from coreset_theory.logic.conjecture import Conjecture, conjecture_of
from coreset_theory.logic.divisors import divisors, well_defined
from coreset_theory.logic.notation import TEXT


@dataclass(frozen=True)
class Task:
    """A claim with its expected verdict removed, and the settings of the run.

    `error_budget` is the most probability with which a statistical test may refute it wrongly.
    `relay` is the address at which an executor takes jobs.
    """

    claim: Claim
    timeout: float
    seed: int
    thorough: bool
    error_budget: float
    effort: int = 0
    resume: Path | None = None
    relay: str | None = None

    def each(
        self, function: Callable[[Item], Outcome], items: Iterable[Item], batch: int
    ) -> Iterator[tuple[Item, Outcome]]:
        """Each item with its outcome, in order. An executor gets `batch` of them in a job.

        The function must draw nothing at random and call no solver.
        """
        if self.relay:
            return through_relay(self.relay, function, items, batch)
        return ((item, function(item)) for item in items)

    @cached_property
    def conjecture(self) -> Conjecture:
        """The claim's formula. This runs the user's code, so only a worker may ask for it."""
        conjecture = conjecture_of(self.claim)
        if below := divisors(conjecture.matrix):
            defined = conjecture.saying(well_defined(conjecture.matrix))
            if not prove(defined, (0.5, 3)):
                names = " or ".join(map(TEXT, below))
                raise InputError(
                    f"the hypotheses do not rule out dividing by zero, at {names}; "
                    "assume that it is not zero, or multiply out"
                )
        return conjecture
