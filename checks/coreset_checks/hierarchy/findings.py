"""What is known of the implications between definitions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from coreset_checks.hierarchy.implications import MAX_K, READING
from coreset_checks.hierarchy.text import finding_text, hierarchy_markdown, hierarchy_text
from coreset_checks.reporting.results import Result
from coreset_checks.tightening.bracket import PASSES, Bracket
from coreset_checks.tightening.text import exactly, result_at
from coreset_theory import Verdict


@dataclass(frozen=True, repr=False)
class Arrow:
    """What is known of "source implies target"."""

    source: str
    target: str
    space: str
    bracket: Bracket

    def __repr__(self) -> str:
        return finding_text(self)

    def _repr_markdown_(self) -> str:
        return hierarchy_markdown([self])

    @property
    def title(self) -> str:
        """The implication, with its space unless that is any metric space."""
        return f"{self.bracket.id} (in ℓ1)" if self.space == "l1" else self.bracket.id

    @property
    def decisive(self) -> list[Result]:
        """The results at `constant` and at the ends of the bracket."""
        values = dict.fromkeys((self.constant, self.bracket.best, self.bracket.refuted))
        return [result_at(self.bracket, value) for value in values if value is not None]

    @property
    def constant(self) -> Fraction | None:
        """The least K that was proved or, failing that, the least that holds in a scope."""
        return min(
            self.bracket.values(Verdict.PROVED) or self.bracket.values(*PASSES), default=None
        )

    @property
    def result(self) -> Result:
        """The result at `constant`, or at the largest K where none passes."""
        return self.bracket.probes[MAX_K if self.constant is None else self.constant]

    @property
    def summary(self) -> str:
        """The finding in one line."""
        if self.bracket.ends:
            return self.bracket.summary
        if self.constant is not None:
            return f"{self.result.verdict} at K = {exactly(self.constant)}, and no K was refuted"
        if self.result.verdict == Verdict.REFUTED:
            return f"refuted even at K = {MAX_K}"
        return f"{self.result.verdict} at K = {MAX_K}: {self.result.scope}"

    def as_json(self) -> dict[str, Any]:
        """Plain data, in which exact numbers are strings."""
        return {
            "source": self.source,
            "target": self.target,
            "space": self.space,
            "verdict": str(self.result.verdict),
            "constant": None if self.constant is None else str(self.constant),
            "scope": self.result.scope,
            "summary": self.summary,
            "bracket": self.bracket.as_json(),
        }


@dataclass(frozen=True, repr=False)
class Unplaced:
    """A definition that could not be run, or not in time."""

    name: str
    result: Result

    def __repr__(self) -> str:
        return finding_text(self)

    @property
    def title(self) -> str:
        """The definition's name."""
        return self.name

    @property
    def summary(self) -> str:
        """The cause in one line."""
        return f"not placed: {self.result.scope}"

    @property
    def decisive(self) -> list[Result]:
        """None, since no constant was tried."""
        return []


@dataclass(frozen=True, repr=False)
class Hierarchy:
    """Every implication that was examined, and every definition that could not be."""

    findings: tuple[Arrow | Unplaced, ...]

    def __repr__(self) -> str:
        return hierarchy_text(self.findings)

    def _repr_markdown_(self) -> str:
        return hierarchy_markdown(self.findings)

    @property
    def arrows(self) -> list[Arrow]:
        """The implications, in the order in which they were examined."""
        return [finding for finding in self.findings if isinstance(finding, Arrow)]

    @property
    def unplaced(self) -> list[Unplaced]:
        """The definitions that could not be run."""
        return [finding for finding in self.findings if isinstance(finding, Unplaced)]

    def as_json(self) -> dict[str, Any]:
        """Plain data, in which exact numbers are strings."""
        return {
            "reading": READING,
            "arrows": [arrow.as_json() for arrow in self.arrows],
            "unplaced": [each.result.as_json() for each in self.unplaced],
        }
