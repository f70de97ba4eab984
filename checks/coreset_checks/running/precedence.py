"""The rule that picks one verdict from the engines' results."""

from __future__ import annotations

from dataclasses import replace

from coreset_checks.reporting.results import Result
from coreset_theory import Verdict

DECISIVE = (Verdict.ERROR, Verdict.VACUOUS, Verdict.PROVED, Verdict.REFUTED, Verdict.CITED)
_STRENGTH = (
    Verdict.REFUTED, Verdict.VACUOUS, Verdict.PROVED, Verdict.ERROR, Verdict.CITED,
    Verdict.IN_SCOPE, Verdict.SAMPLED, Verdict.UNKNOWN,
)  # fmt: skip


def verdict_of(results: list[Result], late: list[str], timeout: float) -> Result:
    """The strongest of the engines' results, which come in order of precedence."""
    given = {result.verdict for result in results}
    if {Verdict.PROVED, Verdict.REFUTED} <= given:
        bug = "it was both proved and refuted, which is a bug in stable-coresets; please report it"
        return Result(Verdict.ERROR, bug)
    if not results and late:
        scope = f"time ran out after {timeout:g} s, before any scope was complete"
        return Result(Verdict.UNKNOWN, scope, late=tuple(late))
    if not results:
        return Result(Verdict.UNKNOWN, "no engine could search any scope")
    best = min(results, key=lambda result: _STRENGTH.index(result.verdict))
    if best.verdict in DECISIVE:
        return best
    # A pass says that no violation was seen, so it cannot stand beside one that was.
    for result in results:
        if result.suspected:
            return replace(result, late=tuple(late))
    notes = list(best.notes)
    if best.verdict != Verdict.UNKNOWN:
        notes += [result.scope for result in results if result.verdict == Verdict.UNKNOWN][:1]
    if late:
        notes.append(f"time ran out for: {', '.join(late)}")
    peers = [result for result in results if result.verdict == best.verdict]
    return replace(
        best,
        scope="; ".join(result.scope for result in peers),
        engine=", ".join(result.engine for result in peers),
        notes=tuple(notes),
        late=tuple(late),
    )


def tests_passed(results: list[Result], late: list[str]) -> tuple[str, ...]:
    """Notes on the searches that a proved claim also went through, and on those cut short."""
    passes = [r for r in results if r.verdict in (Verdict.IN_SCOPE, Verdict.SAMPLED)]
    notes = [f"also {result.verdict}: {result.scope}" for result in passes]
    if late:
        notes.append(f"time ran out for: {', '.join(late)}")
    return tuple(notes)
