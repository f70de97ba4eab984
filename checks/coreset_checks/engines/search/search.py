"""Runs the plan, and keeps track of which scopes were searched completely."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from coreset_checks.engines.search.stages import Probe, SearchPlan
from coreset_checks.instances import demands, parameters, templates
from coreset_checks.smt.z3_solver import Answer, solve
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Unreadable
from coreset_theory.evaluation.counterexample import refutes
from coreset_theory.evaluation.example import Example
from coreset_theory.logic import tree

TINY = 12
MAX_UNKNOWN = 1
GRID, SCATTERED = 600, 3_000
ROUND_TOTALS = (4, 12, 100)


@dataclass(frozen=True)
class Scope:
    """What has been searched completely, in words and as the probes that cover it."""

    words: str
    probes: tuple[Probe, ...]


def search(conjecture: Conjecture, seed: int) -> Iterator[Example | Scope]:
    """The scope so far, after each stage, until a counterexample is found."""
    guesses = itertools.chain(_tiniest(conjecture), _numbers(conjecture, seed))
    if tiny := next((e for e in guesses if refutes(conjecture, e)), None):
        yield tiny
        return
    if demands.has_expectation(conjecture):
        raise Unreadable("an expectation")
    yield from _solved(conjecture, seed)


def _solved(conjecture: Conjecture, seed: int) -> Iterator[Example | Scope]:
    is_exact = not demands.is_relaxed(conjecture)
    scopes: dict[str, str] = {}
    broken: set[str] = set()
    made: dict[str, list[Probe]] = defaultdict(list)
    covering: dict[str, list[Probe]] = {}
    for stage in SearchPlan(conjecture, seed).stages():
        outcome = run(_recorded(stage.probes, made[stage.kind]))
        if isinstance(outcome, Example):
            yield outcome
            return
        if outcome == "open":
            broken.add(stage.kind)
        if is_exact and stage.scope and stage.kind not in broken:
            scopes[stage.kind], covering[stage.kind] = stage.scope, list(made[stage.kind])
        if scopes:
            yield Scope("; ".join(scopes.values()), tuple(itertools.chain(*covering.values())))


def _recorded(probes: Iterable[Probe], record: list[Probe]) -> Iterator[Probe]:
    for probe in probes:
        record.append(probe)
        yield probe


def _tiniest(conjecture: Conjecture) -> Iterator[Example]:
    """Many false claims fail on two points, which is quicker to see than to start z3."""
    c = conjecture
    if c.space.points or c.regions or not c.sets:
        return
    rows = templates.exact([[0], [1]]) if c.space.has_coordinates else templates.line(0, 1)
    for setting in parameters.affordable(c, 1):
        for counts in itertools.islice(templates.assignments(c, templates.bags(2, 3)), TINY):
            yield Example(c.space, rows, counts, setting)


def _numbers(conjecture: Conjecture, seed: int) -> Iterator[Example]:
    """A grid and random values, for a claim about numbers that z3 does not read exactly."""
    c = conjecture
    if tree.is_arithmetic(c.matrix) and (tree.find(tree.Function, c.matrix) or demands.counts(c)):
        grid = itertools.islice(parameters.settings(c), GRID)
        for setting in itertools.chain(grid, parameters.scattered(c, seed, SCATTERED)):
            yield Example(c.space, (), {}, setting)


def find(conjecture: Conjecture, seed: int) -> Example | None:
    """A counterexample, if the search meets one."""
    return next((e for e in search(conjecture, seed) if isinstance(e, Example)), None)


def run(probes: Iterable[Probe]) -> Example | Literal["empty", "open"]:
    """The first counterexample. "empty" means that z3 showed of every probe that it has none."""
    unknown, empty = 0, True
    for probe in probes:
        try:
            answer = solve(probe.sketch.query.text(probe.fixed), probe.seconds, probe.method)
        except Unreadable:
            if not probe.sketch.on_line:
                raise
            return "open"  # the grids, which list their centers, can still be searched
        for example in _candidates(probe, answer):
            if refutes(probe.sketch.conjecture, example):
                return example
        empty &= answer.status == "unsat"
        unknown += answer.status == "unknown"
        if unknown > MAX_UNKNOWN:
            break
    return "empty" if empty else "open"


def _candidates(probe: Probe, answer: Answer) -> Iterator[Example]:
    """On a grid the query sees only some centers, so a model at its very edge is often no good."""
    sketch = probe.sketch
    if answer.status != "sat":
        return
    yield sketch.example({**answer.values, **probe.fixed})
    for total in ROUND_TOTALS if sketch.rows and probe.method == "linear" else ():
        whole = [clause for name in sketch.conjecture.sets for clause in sketch.whole(name, total)]
        rounded = solve(sketch.query.text(probe.fixed, whole), probe.seconds / 5)
        if rounded.status == "sat":
            yield sketch.example({**rounded.values, **probe.fixed})
