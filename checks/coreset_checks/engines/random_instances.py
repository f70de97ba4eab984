"""Lets Hypothesis draw larger and odder instances than the other engines reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from coreset_checks.engines.task import Task
from coreset_checks.instances import demands, parameters, templates
from coreset_checks.instances.judging import TOO_NARROW, Judgement, judge
from coreset_checks.instances.refutation import refutation
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example

CASES = 100
BATCH = 10
EXPECTATION_ROUNDS = 4
"""No solver searches a claim with an expectation, so more is left to this engine."""


def run(task: Task) -> Iterator[Result]:
    from coreset_checks.instances.exploration import explore

    conjecture = task.conjecture
    if not (settings := parameters.affordable(conjecture, 30)):
        return
    drawn: list[Example] = []
    failing: list[Example] = []
    judged: Counter[Judgement] = Counter()

    def judge_drawn() -> None:
        for example, judgement in task.each(partial(judge, conjecture), drawn, BATCH):
            judged[judgement] += 1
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

    strategy, cases = examples(conjecture, settings), task.options.scaled(CASES, 10)
    for turn in range(EXPECTATION_ROUNDS if demands.has_expectation(conjecture) else 1):
        explore(strategy, is_over, cases, task.options.seed + turn, shrink=False)
        judge_drawn()
        if failing:
            yield from refutation(conjecture, failing[0])
            return
        yield _summary(judged)


def _summary(judged: Counter[Judgement]) -> Result:
    tests, undecided = judged[Judgement.PASSES], judged[Judgement.UNDECIDED]
    if tests > undecided:
        scope = f"{tests:,} random instances that meet the hypotheses, each judged exactly"
        left_out = f" ({undecided:,} more could not be decided)" if undecided else ""
        return Result(Verdict.SAMPLED, scope + left_out)
    if undecided:
        # Those that were decided may be just the ones on which the claim holds.
        cause = f"{undecided:,} of {judged.total():,} random instances could not be decided exactly"
        return Result(Verdict.UNKNOWN, cause)
    scope = f"no counterexample in {judged.total():,} random instances"
    return Result(Verdict.UNKNOWN, f"{scope}; but {TOO_NARROW}")


def examples(conjecture: Conjecture, settings: list[parameters.Setting]) -> Any:
    """A strategy for instances of this conjecture's space, with all of its sets."""
    from hypothesis import strategies as st

    from coreset_checks import strategies

    space, k = conjecture.space, demands.largest_k(conjecture)
    sizes = demands.listed_sizes(conjecture) if space.points else ()
    # The samples of a set are listed, so it must be small; a rare far point then matters most.
    is_sampled = demands.has_expectation(conjecture)
    in_space = strategies.point_sets(k + 3, min(conjecture.dimension or 2, 3))
    metrics = strategies.finite_metrics(2, k + 3 if is_sampled else 7).map(templates.exact)
    if is_sampled:
        metrics |= st.builds(
            templates.with_outlier,
            strategies.finite_metrics(1, k + 2, 5).map(templates.exact),
            st.sampled_from([5, 30, 1000, templates.FAR]),
        )

    @st.composite
    def example(draw: st.DrawFn) -> Example:
        labels: tuple[str, ...] = ()
        if space.points:
            rows, labels = space.listing(draw(st.sampled_from(sizes)))
        elif space.has_coordinates:
            rows = templates.exact(dict.fromkeys(draw(in_space)))
        else:
            rows = draw(metrics)
        first = draw(strategies.multiplicities(len(rows)))
        if is_sampled and len(rows) > k + 3:
            kept = draw(st.sets(st.sampled_from(range(len(rows))), min_size=2, max_size=k + 3))
            first = [(count or 1) * (a in kept) for a, count in enumerate(first)]
        # Hypotheses mostly ask for sets that are alike, so offer small changes of the first.
        alike = st.tuples(*(st.sampled_from([c, c + bool(c), 2 * c, 0]) for c in first)).filter(any)
        choice = alike | strategies.multiplicities(len(rows)).map(tuple)
        counts = {name: draw(choice) for name in conjecture.sets[1:] + conjecture.regions}
        counts = {**dict.fromkeys(conjecture.sets[:1], tuple(first)), **counts}
        counts |= {name: tuple(map(int, map(bool, counts[name]))) for name in conjecture.regions}
        return Example(space, rows, counts, draw(st.sampled_from(settings)), labels)

    return example()
