"""Checks one variant of a claim after another, saying which."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from coreset_checks.reporting.results import Result
from coreset_checks.running.checking import check
from coreset_checks.tightening.bracket import exactly
from coreset_theory import Claim

Progress = Callable[[str], None]
"""Is told what is about to be checked."""


@dataclass(frozen=True)
class Prober:
    """The settings of a search. `timeout` is for each check."""

    timeout: float | None = None
    seed: int = 0
    progress: Progress | None = None

    def __call__(self, claim: Claim, where: str = "") -> Result:
        """The verdict. A counterexample lists the fixed values too, so it stands by itself."""
        if self.progress:
            fixed = [f"{name} = {exactly(value)}" for name, value in claim.fixed.items()]
            self.progress(", ".join(filter(None, [claim.id, *fixed, where])))
        result = check(claim, self.timeout, self.seed)
        if not (found := result.counterexample) or not found.example:
            return result
        example = replace(found.example, parameters={**found.example.parameters, **claim.fixed})
        return replace(result, counterexample=replace(found, example=example))
