"""What the verdicts at some values of a constant show, and no more."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from coreset_checks.reporting.results import Result
from coreset_checks.tightening.text import bracket_markdown, bracket_text, exactly
from coreset_theory import Verdict

PASSES = (Verdict.PROVED, Verdict.IN_SCOPE, Verdict.SAMPLED)


@dataclass(frozen=True)
class RangeResult:
    """The verdict on a whole range of values, such as "K ≥ 4", checked as one claim."""

    text: str
    result: Result


@dataclass(frozen=True, repr=False)
class Bracket:
    """The verdict at each value tried. Only `beyond` says anything about other values."""

    id: str
    parameter: str
    probes: Mapping[Fraction, Result]
    beyond: RangeResult | None = None

    def __repr__(self) -> str:
        return bracket_text(self).rstrip()

    def _repr_markdown_(self) -> str:
        return bracket_markdown(self)

    def values(self, *verdicts: Verdict) -> list[Fraction]:
        """The values that got one of these verdicts, in increasing order."""
        return sorted(v for v, result in self.probes.items() if result.verdict in verdicts)

    @property
    def ends(self) -> tuple[Fraction, Fraction] | None:
        """The closest pair of a refuted value and a passing one, on the way to a proof if any.

        A search can miss a counterexample, so a value may pass on the wrong side of a refuted one.
        """
        refuted, passing = self.values(Verdict.REFUTED), self.values(*PASSES)
        if decided := _closest(refuted, self.values(Verdict.PROVED)):
            return _closest(refuted, [v for v in passing if min(decided) <= v <= max(decided)])
        return _closest(refuted, passing)

    @property
    def refuted(self) -> Fraction | None:
        """The refuted value next to `best` or, where no value passes, the largest."""
        return self.ends[0] if self.ends else max(self.values(Verdict.REFUTED), default=None)

    @property
    def best(self) -> Fraction | None:
        """The passing value next to a refuted one. It may be only sampled, or hold in a scope."""
        return self.ends[1] if self.ends else None

    @property
    def proved(self) -> Fraction | None:
        """The proved value nearest to `best`, on the same side of `refuted`."""
        if not self.ends:
            return None
        refuted, best = self.ends
        side = (v for v in self.values(Verdict.PROVED) if (v > refuted) == (best > refuted))
        return min(side, key=lambda value: abs(value - best), default=None)

    @property
    def decisive(self) -> list[Fraction]:
        """`proved`, `best` and `refuted`, each once, as far as there are any."""
        values = (self.proved, self.best, self.refuted)
        return list(dict.fromkeys(value for value in values if value is not None))

    @property
    def gap(self) -> list[Fraction]:
        """The values tried past `refuted` and short of `proved`: neither refuted nor proved."""
        if not self.ends:
            return []
        refuted, best = self.ends
        proved = self.proved
        undecided = self.values(Verdict.IN_SCOPE, Verdict.SAMPLED, Verdict.UNKNOWN, Verdict.ERROR)
        side = [v for v in undecided if (v > refuted) == (best > refuted)]
        return [v for v in side if proved is None or abs(v - refuted) < abs(proved - refuted)]

    @property
    def safer(self) -> str | None:
        """Which side of the refuted value passes: "larger" or "smaller"."""
        if self.ends is None:
            return None
        refuted, best = self.ends
        return "larger" if best > refuted else "smaller"

    @property
    def outcome(self) -> str:
        """bracketed, always, never, unrefuted, vacuous, unknown or error."""
        verdicts = {result.verdict for result in self.probes.values()}
        overall = self.beyond.result.verdict if self.beyond else None
        if self.ends:
            return "bracketed"
        if not verdicts:
            return "always" if overall == Verdict.PROVED else str(overall)
        if verdicts & set(PASSES) and overall != Verdict.REFUTED:
            return "unrefuted"
        if verdicts & {Verdict.UNKNOWN, *PASSES}:
            return "unknown"
        if Verdict.REFUTED in verdicts:
            return "never"
        return "error" if Verdict.ERROR in verdicts else "vacuous"

    @property
    def summary(self) -> str:
        """The finding in one line."""
        name = self.parameter
        if self.ends:
            return ", ".join(
                f"{self.probes[v].verdict} at {name} = {exactly(v)}" for v in self.decisive
            )
        if self.outcome == "error":
            return next(r.scope for r in self.probes.values() if r.verdict == Verdict.ERROR)
        tried = ", ".join(map(exactly, self.values(Verdict.REFUTED)))
        return {
            "always": f"proved for every {name} that the hypotheses allow",
            "never": f"no value tried works: refuted at {name} = {tried}",
            "unrefuted": f"no value of {name} that was tried is refuted",
            "vacuous": f"nothing meets the hypotheses at any {name} that was tried",
            "unknown": "no bracket: a verdict that it needs is unknown",
        }[self.outcome]

    def as_json(self) -> dict[str, Any]:
        """Plain data, in which exact numbers are strings."""

        def at(value: Fraction | None) -> dict[str, Any] | None:
            return None if value is None else {"value": str(value), **self.probes[value].as_json()}

        return {
            "id": self.id,
            "parameter": self.parameter,
            "outcome": self.outcome,
            "summary": self.summary,
            "safer": self.safer,
            "best": at(self.best),
            "proved": at(self.proved),
            "refuted": at(self.refuted),
            "gap": [str(value) for value in self.gap],
            "beyond": self.beyond and {"range": self.beyond.text, **self.beyond.result.as_json()},
            "probes": [
                {"value": str(value), "verdict": str(self.probes[value].verdict)}
                for value in sorted(self.probes)
            ],
        }


def _closest(refuted: list[Fraction], passing: list[Fraction]) -> tuple[Fraction, Fraction] | None:
    pairs = itertools.product(refuted, passing)
    return min(pairs, key=lambda pair: abs(pair[0] - pair[1]), default=None)
