"""Runs a plain Python predicate over a finite domain, seeded draws or a Hypothesis strategy."""

from __future__ import annotations

import inspect
import random
import reprlib
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from coreset_checks.engines.task import Task
from coreset_checks.instances.judging import Judgement
from coreset_checks.reporting.results import Result
from coreset_theory import Cases, Claim, Draws, Formula, InputError, Undecided, Verdict, holds
from coreset_theory.claims.hypotheses import hypotheses_of
from coreset_theory.evaluation.counterexample import Counterexample
from coreset_theory.evaluation.explanation import Explanation
from coreset_theory.evaluation.reference import grounded
from coreset_theory.logic.formulas import describe
from coreset_theory.logic.notation import Fact

CASES = 200
BATCH = 50
REPORT_EVERY = 0.5

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxfrozenset = _SHORT.maxdict = 40
_SHORT.maxother = _SHORT.maxstring = 1000


def run(task: Task) -> Iterator[Result]:
    domain = task.claim.over
    if isinstance(domain, Draws):
        generator = random.Random(task.options.seed)
        cases = (domain.draw(generator) for _ in range(task.options.scaled(domain.trials)))
        yield from _sweep(task, cases, Verdict.SAMPLED, domain.description)
    elif isinstance(domain, Cases):
        yield from _sweep(task, domain.listing(), Verdict.IN_SCOPE, domain.description)
    elif isinstance(domain, Iterable):
        words = str(domain) if isinstance(domain, range) else "the given domain"
        yield from _sweep(task, domain, Verdict.IN_SCOPE, words)
    else:
        yield _explore(task)


def _sweep(task: Task, cases: Iterable[Any], verdict: Verdict, words: str) -> Iterator[Result]:
    claim, count, reported = task.claim, 0, time.monotonic()
    tested = False
    for case, judgement in task.each(partial(_judge, replace(claim, over=())), cases, BATCH):
        if judgement == Judgement.FAILS:
            yield _refutation(claim, case)
            return
        count += 1
        tested = tested or judgement == Judgement.PASSES
        if time.monotonic() > reported + REPORT_EVERY:
            reported = time.monotonic()
            yield Result(Verdict.UNKNOWN, f"time ran out after {count:,} cases or more of {words}")
    if not count:
        yield Result(Verdict.VACUOUS, f"{words} has no cases")
        return
    if not tested:
        empty = Verdict.VACUOUS if verdict == Verdict.IN_SCOPE else Verdict.UNKNOWN
        yield Result(empty, f"none of {count:,} cases of {words} meets the hypotheses")
        return
    cases_run = f"{count:,} random cases" if verdict == Verdict.SAMPLED else f"all {count:,} cases"
    yield Result(
        verdict, f"{words} ({cases_run})", notes=(claim.witness(),) if claim.witness else ()
    )


def _explore(task: Task) -> Result:
    from hypothesis.strategies import SearchStrategy

    from coreset_checks.instances.exploration import explore

    claim = task.claim
    judged: list[Judgement] = []
    if not isinstance(claim.over, SearchStrategy):
        raise InputError(
            f"over= got {describe(claim.over)}; give it a finite iterable or a Hypothesis strategy"
        )

    def fails(case: Any) -> bool:
        judged.append(_judge(claim, case))
        return judged[-1] == Judgement.FAILS

    for case in explore(claim.over, fails, task.options.scaled(CASES), task.options.seed):
        return _refutation(claim, case)
    if Judgement.PASSES not in judged:
        return Result(Verdict.UNKNOWN, "Hypothesis drew no case that meets the hypotheses")
    return Result(Verdict.SAMPLED, f"{len(judged):,} cases drawn by Hypothesis")


def _arguments(claim: Claim, case: Any) -> dict[str, Any]:
    names = list(inspect.signature(claim.function).parameters)
    values = (case,) if len(names) == 1 else case
    if not isinstance(values, tuple | list) or len(values) != len(names):
        raise InputError(f"{claim.id} takes {len(names)} arguments; give it tuples of that length")
    return dict(zip(names, values, strict=True))


def _judge(claim: Claim, case: Any) -> Judgement:
    outcome = claim(**_arguments(claim, case))
    if isinstance(outcome, Formula):
        if not holds(outcome, claim.k, claim.power):
            return Judgement.FAILS
        return Judgement.PASSES if _meets_hypotheses(claim, outcome) else Judgement.IRRELEVANT
    if type(outcome).__name__ != "bool":  # Python's or NumPy's
        raise InputError(f"{claim.id} returned {describe(outcome)}; it must return True or False")
    return Judgement.PASSES if outcome else Judgement.FAILS


def _meets_hypotheses(claim: Claim, formula: Formula) -> bool:
    hypotheses = Formula(hypotheses_of(formula.node, lambda _: True))
    try:
        return not holds(~hypotheses, claim.k, claim.power)
    except Undecided:
        return False


def _assignment(name: str, value: str) -> Fact:
    return Fact.written(lambda n: f"{n.name(name)} = {n.words(value)}")


def _refutation(claim: Claim, case: Any) -> Result:
    shown = {name: _SHORT.repr(value) for name, value in _arguments(claim, case).items()}
    if _judge(claim, case) != Judgement.FAILS:
        raise InputError(f"{claim.id} failed and then passed on one case; remove its randomness")
    facts = [_assignment(name, value) for name, value in shown.items()]
    if isinstance(outcome := claim(**_arguments(claim, case)), Formula):
        world, node, bindings = grounded(outcome.node, claim.k, claim.power)
        explanation = Explanation(world)
        explanation.add(node, bindings, False)
        facts += explanation.facts
    counterexample = Counterexample(None, tuple(facts), details={"case": shown})
    return Result(Verdict.REFUTED, "a failing case, run again to confirm it", counterexample)
