"""Reports a counterexample at once, and again each time that it gets smaller."""

from collections.abc import Iterator
from dataclasses import replace

from coreset_checks.instances.shrinking import smaller_ones
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.counterexample import Counterexample, replay
from coreset_theory.evaluation.example import Example
from coreset_theory.logic.notation import TEXT


def refutation(conjecture: Conjecture, example: Example) -> Iterator[Result]:
    """If time runs out during the shrinking, the latest report stands."""
    yield (latest := _report(conjecture, example))
    for smaller in smaller_ones(conjecture, example):
        yield (latest := _report(conjecture, smaller))
    yield replace(latest, provisional=False)


def suspicion(example: Example) -> Result:
    """The verdict on a violation that was seen in floating point, and cannot be replayed."""
    unreplayed = Counterexample(example, ())
    scope = (
        "it seems false, but this is unconfirmed: it fails in floating point at "
        f"{', '.join(unreplayed.setting(TEXT))}, where exact arithmetic cannot decide it"
    )
    evidence = {"unconfirmed": unreplayed.as_json()}
    return Result(Verdict.UNKNOWN, scope, evidence=evidence, suspected=True)


def _report(conjecture: Conjecture, example: Example) -> Result:
    counterexample = replay(conjecture, example)
    assert counterexample
    size = sum(map(any, zip(*example.counts.values(), strict=True)))
    size = size if example.space.distance else len(example.rows)
    where = {0: "", 1: " on 1 point"}.get(size, f" on {size} points")
    scope = f"a counterexample{where}, replayed exactly"
    return Result(Verdict.REFUTED, scope, counterexample, provisional=True)
