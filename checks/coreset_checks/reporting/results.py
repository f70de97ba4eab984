"""What an engine reports, and what a check concludes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from coreset_theory import Verdict
from coreset_theory.evaluation.counterexample import Counterexample
from coreset_theory.evaluation.explanation import Fact


@dataclass(frozen=True)
class Result:
    """A verdict and its grounds. An engine leaves `id`, `engine` and `seconds` to the race.

    `provisional` marks a counterexample that its engine is still making smaller.
    """

    verdict: Verdict
    scope: str = ""
    counterexample: Counterexample | None = None
    axioms: tuple[str, ...] = ()
    smtlib: str | None = None
    notes: tuple[str, ...] = ()
    evidence: dict[str, Any] | None = None
    provisional: bool = False
    claimed: Fact | None = None
    id: str = ""
    engine: str = ""
    seconds: float = 0.0

    def as_json(self) -> dict[str, Any]:
        """Plain data, in which exact numbers are strings."""
        return {
            "id": self.id,
            "verdict": str(self.verdict),
            "engine": self.engine,
            "scope": self.scope,
            "seconds": round(self.seconds, 3),
            "counterexample": self.counterexample.as_json() if self.counterexample else None,
            "claimed": self.claimed.text if self.claimed else None,
            "axioms": list(self.axioms),
            "notes": list(self.notes),
            "evidence": self.evidence,
        }
