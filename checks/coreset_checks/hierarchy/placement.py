"""Decides each implication between definitions, with its best constant or a counterexample."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from coreset_checks.hierarchy.implications import BUILT_IN, Notion, implication, trial
from coreset_checks.reporting.results import Result
from coreset_checks.running.checking import MAX_TIMEOUT
from coreset_checks.tightening.bracket import PASSES, Bracket, exactly
from coreset_checks.tightening.probing import Prober, Progress
from coreset_checks.tightening.search import PRECISION, narrow
from coreset_theory import Claim, Definition, Verdict

LARGEST = Fraction(1000)
TIMEOUT = 3.0
PATIENCE = 4
"""The check at the largest K decides an arrow, so it may take this many timeouts."""
TINY_EPS = 1 / (4 * LARGEST)
"""Even the largest K leaves Kε small here, which is where the late counterexamples are."""


@dataclass(frozen=True)
class Arrow:
    """What is known of "source implies target"."""

    source: str
    target: str
    space: str
    bracket: Bracket

    @property
    def constant(self) -> Fraction | None:
        """The least K that was proved or, failing that, the least that holds in a scope."""
        return min(
            self.bracket.values(Verdict.PROVED) or self.bracket.values(*PASSES), default=None
        )

    @property
    def result(self) -> Result:
        """The result at `constant`, or at the largest K where none passes."""
        return self.bracket.probes[LARGEST if self.constant is None else self.constant]

    @property
    def summary(self) -> str:
        """The finding in one line."""
        if self.bracket.ends:
            return self.bracket.summary
        if self.constant is not None:
            return f"{self.result.verdict} at K = {exactly(self.constant)}, and no K was refuted"
        if self.result.verdict == Verdict.REFUTED:
            return f"refuted even at K = {LARGEST}"
        return f"{self.result.verdict} at K = {LARGEST}: {self.result.scope}"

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


@dataclass(frozen=True)
class Unplaced:
    """A definition that could not be run, or not in time."""

    name: str
    result: Result


def place(
    definitions: Sequence[Definition] = (),
    timeout: float = TIMEOUT,
    seed: int = 0,
    progress: Progress | None = None,
) -> Iterator[Arrow | Unplaced]:
    """Each definition against the built-in ones, both ways. With none, those among themselves."""
    probe = Prober(timeout, seed, progress)
    if not definitions:
        for source, target in itertools.permutations(BUILT_IN, 2):
            yield arrow(source, target, probe)
    taken = {notion.name for notion in BUILT_IN}
    for definition in definitions:
        name = definition.name
        while name in taken:
            name += "'"
        taken.add(name)
        own = _runnable(Notion(name, definition), probe)
        if isinstance(own, Unplaced):
            yield own
            continue
        for other in BUILT_IN:
            yield arrow(own, other, probe)
            yield arrow(other, own, probe)


def arrow(source: Notion, target: Notion, probe: Prober) -> Arrow:
    """One implication. Its constant is sought only if the largest K passes."""
    claim = implication(source, target)
    first = _at_largest(claim.fix(K=LARGEST), probe, tiny_first=target.space == "l1")
    bracket = Bracket(claim.id, "K", {LARGEST: first})
    if first.verdict in PASSES:
        # Without proofs each passing value takes the whole timeout, so the bracket stays wide.
        precision = PRECISION if first.verdict == Verdict.PROVED else Fraction(1)
        bracket = narrow(claim, "K", bracket.probes, probe, precision)
    return Arrow(source.name, target.name, claim.space.name, bracket)


def _at_largest(claim: Claim, probe: Prober, tiny_first: bool) -> Result:
    """The verdict for every ε, unless one tiny ε refutes it. Bounds on shares need a tiny one."""
    tiny = claim.fix(eps=TINY_EPS)
    patient = replace(probe, timeout=probe.timeout and min(PATIENCE * probe.timeout, MAX_TIMEOUT))
    if tiny_first and (early := patient(tiny)).verdict == Verdict.REFUTED:
        return early
    result = probe(claim)
    if result.verdict == Verdict.UNKNOWN:
        result = patient(claim)
    if tiny_first or result.verdict not in (Verdict.UNKNOWN, Verdict.IN_SCOPE, Verdict.SAMPLED):
        return result
    late = probe(tiny)
    return late if late.verdict == Verdict.REFUTED else result


def _runnable(notion: Notion, probe: Prober) -> Notion | Unplaced:
    """The notion in every metric space or, if it can be run only there, in ℓ1."""
    for candidate in (notion, replace(notion, space="l1")):
        result = probe(trial(candidate))
        if result.verdict in PASSES:
            return candidate
        if result.verdict != Verdict.ERROR:
            break
    return Unplaced(notion.name, result)
