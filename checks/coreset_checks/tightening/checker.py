"""Checks one variant of a claim after another, saying which."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from coreset_checks.reporting.results import Result
from coreset_checks.running.checking import check
from coreset_checks.tightening.text import exactly
from coreset_theory import Claim

Progress = Callable[[str], None]
"""Is told what is about to be checked."""


@dataclass(frozen=True)
class Checker:
    """The settings of a search. `timeout` is for each check."""

    timeout: float | None = None
    seed: int = 0
    progress: Progress | None = None

    def __call__(self, claim: Claim, where: str = "") -> Result:
        """The verdict. A counterexample lists the fixed values too, so it stands by itself."""
        if self.progress:
            words = [claim.id, *(f"{name} = {exactly(x)}" for name, x in claim.fixed.items())]
            if where:
                words.append(where)
            self.progress(", ".join(words))
        result = check(claim, self.timeout, self.seed)
        found = result.counterexample
        if found is None or found.example is None:
            return result
        example = replace(found.example, parameters={**found.example.parameters, **claim.fixed})
        return replace(result, counterexample=replace(found, example=example))
