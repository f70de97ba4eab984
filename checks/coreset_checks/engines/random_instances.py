"""Lets Hypothesis draw larger and odder instances than the other engines reach."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from coreset_checks.engines.task import Task
from coreset_checks.instances import parameters, templates
from coreset_checks.instances.judging import Judgement, judge
from coreset_checks.instances.refutation import refutation
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example

CASES = 100
BATCH = 10


def run(task: Task) -> Iterator[Result]:
    from coreset_checks.instances.exploration import explore

    conjecture = task.conjecture
    if not (settings := list(itertools.islice(parameters.settings(conjecture), 30))):
        return
    drawn: list[Example] = []
    failing: list[Example] = []
    tests = 0

    def judge_drawn() -> None:
        nonlocal tests
        for example, judgement in task.each(partial(judge, conjecture), drawn, BATCH):
            if judgement == Judgement.PASSES:
                tests += 1
            if judgement == Judgement.FAILS:
                failing.append(example)
                break
        drawn.clear()

    def is_over(example: Example) -> bool:
        """Draws do not depend on findings, so for an executor they are all made first."""
        if not failing:
            drawn.append(example)
            if not task.spread:
                judge_drawn()
        return bool(failing)

    cases = task.options.scaled(CASES, 10)
    explore(examples(conjecture, settings), is_over, cases, task.options.seed, shrink=False)
    judge_drawn()
    if failing:
        yield from refutation(conjecture, failing[0])
    elif tests:
        scope = f"{tests:,} random instances that meet the hypotheses, each judged exactly"
        yield Result(Verdict.SAMPLED, scope)


def examples(conjecture: Conjecture, settings: list[parameters.Setting]) -> Any:
    """A strategy for instances of this conjecture's space, with all of its sets."""
    from hypothesis import strategies as st

    from coreset_checks import strategies

    space = conjecture.space

    @st.composite
    def example(draw: st.DrawFn) -> Example:
        labels: tuple[str, ...] = ()
        if space.points:
            rows, labels = space.listing(draw(st.sampled_from(space.sizes)))
        elif space.has_coordinates:
            rows = templates.exact(dict.fromkeys(draw(strategies.point_sets(4))))
        else:
            rows = templates.exact(draw(strategies.finite_metrics(2, 7)))
        first = draw(strategies.multiplicities(len(rows)))
        # Hypotheses mostly ask for sets that are alike, so offer small changes of the first.
        alike = st.tuples(*(st.sampled_from([c, c + bool(c), 2 * c, 0]) for c in first)).filter(any)
        choice = alike | strategies.multiplicities(len(rows)).map(tuple)
        counts = {name: draw(choice) for name in conjecture.sets[1:] + conjecture.regions}
        counts = {**dict.fromkeys(conjecture.sets[:1], tuple(first)), **counts}
        counts |= {name: tuple(map(int, map(bool, counts[name]))) for name in conjecture.regions}
        return Example(space, rows, counts, draw(st.sampled_from(settings)), labels)

    return example()
