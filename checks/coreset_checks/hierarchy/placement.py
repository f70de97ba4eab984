"""Decides each implication between definitions, with its best constant or a counterexample."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from coreset_checks.hierarchy.findings import Arrow, Hierarchy, Unplaced
from coreset_checks.hierarchy.implications import BUILT_IN, MAX_K, Notion, implication, tautology
from coreset_checks.reporting.results import Result
from coreset_checks.running.checking import MAX_TIMEOUT
from coreset_checks.tightening.bracket import PASSES, Bracket
from coreset_checks.tightening.checker import Checker, Progress
from coreset_checks.tightening.search import PRECISION, narrow
from coreset_theory import Claim, Definition, InputError, Verdict

TIMEOUT = 3.0
TIMEOUTS_AT_MAX_K = 4
"""The check at the largest K decides an arrow, so it may take this many timeouts."""
TINY_EPS = 1 / (4 * MAX_K)
"""Even the largest K leaves Kε small here, which is where the late counterexamples are."""


def hierarchy(
    definitions: Definition | Iterable[Definition] = (),
    timeout: float = TIMEOUT,
    seed: int = 0,
    progress: Progress | None = None,
    on_finding: Callable[[Arrow | Unplaced], None] | None = None,
) -> Hierarchy:
    """Compare each `@definition` with the built-in ones, both ways, or else those with each other.

    `timeout` is for each value of K. `progress` is told what is about to be checked, and
    `on_finding` gets each finding as soon as it is known.
    """
    given = list(definitions) if isinstance(definitions, Iterable) else [definitions]
    if not all(isinstance(definition, Definition) for definition in given):
        raise InputError("only a function under @definition can be placed in the hierarchy")
    findings = []
    for finding in _place(given, Checker(timeout, seed, progress)):
        if on_finding:
            on_finding(finding)
        findings.append(finding)
    return Hierarchy(tuple(findings))


def _place(definitions: Sequence[Definition], check: Checker) -> Iterator[Arrow | Unplaced]:
    if not definitions:
        for source, target in itertools.permutations(BUILT_IN, 2):
            yield arrow(source, target, check)
    taken = {notion.name for notion in BUILT_IN}
    for definition in definitions:
        name = definition.name
        while name in taken:
            name += "'"
        taken.add(name)
        own = _runnable(Notion(name, definition), check)
        if isinstance(own, Unplaced):
            yield own
            continue
        for other in BUILT_IN:
            yield arrow(own, other, check)
            yield arrow(other, own, check)


def arrow(source: Notion, target: Notion, check: Checker) -> Arrow:
    """One implication. Its constant is sought only if the largest K passes."""
    claim = implication(source, target)
    first = _at_largest(claim.fix(K=MAX_K), check, tiny_first=target.space == "l1")
    bracket = Bracket(claim.id, "K", {MAX_K: first})
    if first.verdict in PASSES:
        # Without proofs each passing value takes the whole timeout, so the bracket stays wide.
        precision = PRECISION if first.verdict == Verdict.PROVED else Fraction(1)
        bracket = narrow(claim, "K", bracket.probes, check, precision)
    return Arrow(source.name, target.name, claim.space.name, bracket)


def _at_largest(claim: Claim, check: Checker, tiny_first: bool) -> Result:
    """The verdict for every ε, unless one tiny ε refutes it. Bounds on shares need a tiny one."""
    tiny = claim.fix(eps=TINY_EPS)
    check_longer = replace(
        check, timeout=check.timeout and min(TIMEOUTS_AT_MAX_K * check.timeout, MAX_TIMEOUT)
    )
    if tiny_first and (early := check_longer(tiny)).verdict == Verdict.REFUTED:
        return early
    result = check(claim)
    if result.verdict == Verdict.UNKNOWN:
        result = check_longer(claim)
    if tiny_first or result.verdict not in (Verdict.UNKNOWN, Verdict.IN_SCOPE, Verdict.SAMPLED):
        return result
    late = check(tiny)
    return late if late.verdict == Verdict.REFUTED else result


def _runnable(notion: Notion, check: Checker) -> Notion | Unplaced:
    """The notion in every metric space or, if it can be run only there, in ℓ1."""
    for candidate in (notion, replace(notion, space="l1")):
        result = check(tautology(candidate))
        if result.verdict in (*PASSES, Verdict.VACUOUS):  # a tautology leaves no case to test
            return candidate
        if result.verdict != Verdict.ERROR:
            break
    return Unplaced(notion.name, result)
