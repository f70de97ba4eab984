"""Chooses the populations and parameters: known hard cases first, then Hypothesis's own."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from fractions import Fraction

import hypothesis
from hypothesis import strategies as st

from coreset_checks.engines.probability.judging import can_audit
from coreset_checks.engines.probability.populations import (
    Population,
    hard_cases,
    on_a_line,
    populations,
)
from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.engines.probability.trials import Trials
from coreset_checks.engines.task import LostJob, Task
from coreset_checks.instances import parameters
from coreset_checks.instances.exploration import explore
from coreset_checks.instances.parameters import Setting
from coreset_checks.reporting.results import Result
from coreset_theory import InputError, Verdict

CASES = 30


def run(task: Task) -> Iterator[Result]:
    """A result after the hard cases, which stands if time runs out, and then the final one."""
    conjecture, claim = task.conjecture, task.claim
    if not set(conjecture.sets) <= {"P", "Q"} or conjecture.regions or not conjecture.sets:
        raise InputError(
            "a probability claim takes one Instance; remove its other sets and regions"
        )
    settings = list(itertools.islice(parameters.settings(conjecture), 40))
    trials = Trials(task)
    for scenario in _hard_cases(task, settings):
        trials.visit(scenario)
    if not settings or trials.refutation is not None:
        yield trials.conclusion()
        return
    yield Result(Verdict.UNKNOWN, "time ran out before the random instances were done")

    lost: list[LostJob] = []

    def visit(case: tuple[Population, Setting, int]) -> bool:
        try:
            hypothesis.target(0.0 if lost else trials.visit(Scenario(task, *case)))
        except LostJob as error:  # Hypothesis would try to shrink it
            lost.append(error)
        return False

    fast = can_audit(claim, conjecture.matrix)
    cases = st.tuples(
        populations(claim.space, not fast), _settings(task, settings), st.integers(0, 999)
    )
    explore(cases, visit, task.options.scaled(CASES), task.options.seed)
    if lost:
        raise lost[0]
    yield trials.conclusion()


def _hard_cases(task: Task, settings: list[Setting]) -> Iterator[Scenario]:
    space = task.claim.space
    for counts in ((1, 1), (9, 1)):  # a hypothesis may need one center to beat another
        probe = on_a_line(space, (0, 1), counts, "two points")
        if relevant := [e for s in settings if (e := Scenario(task, probe, s)).is_relevant]:
            break
    else:
        return
    # Among the simple values, those that ask for the smallest sample, and the smallest ones.
    cheapest = min(relevant[:8], key=lambda scenario: scenario.size)
    strictest = min(relevant[:8], key=lambda scenario: sum(map(abs, scenario.setting.values())))
    for chosen in dict.fromkeys((cheapest, strictest)):
        for index, population in enumerate(hard_cases(space, chosen.size)):
            if population.is_small or can_audit(task.claim, task.conjecture.matrix):
                yield Scenario(task, population, chosen.setting, index)


def _settings(task: Task, settings: list[Setting]) -> st.SearchStrategy[Setting]:
    """The listed values, and points between them."""

    def between(a: Setting, b: Setting, tenths: int) -> Setting:
        return {name: a[name] + (b[name] - a[name]) * Fraction(tenths, 10) for name in a}

    listed = st.sampled_from(settings)
    mixed = st.builds(between, listed, listed, st.integers(0, 9))
    return mixed.filter(lambda setting: parameters.in_range(task.conjecture, setting))
