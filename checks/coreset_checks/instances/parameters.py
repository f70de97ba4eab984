"""Values to try for a conjecture's Real arguments. With them fixed, most queries are linear."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import SupportsFloat

from coreset_checks.instances import demands
from coreset_checks.instances.unknowns import QueryWorld, unknown
from coreset_checks.smt.smtlib import Query, query_of
from coreset_checks.smt.z3_solver import solve
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Undecided
from coreset_theory.evaluation.finite_world import arithmetic
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join
from coreset_theory.logic.notation import TEXT

Setting = dict[str, Fraction]

LADDER = tuple(
    map(
        Fraction,
        [
            "1/2",
            "1/5",
            "1/10",
            "1",
            "2",
            "0",
            "1/3",
            "1/4",
            "1/100",
            "3",
            "9/10",
            "10",
            "-1/2",
            "-1",
            "-3",
            "1/1000",
            "1000",
        ],
    )
)
FIRST_COUNTS, LATER_COUNTS = (1, 2, 3, 4), (10, 1000, 5, 6, 30, 100, 10**6)
MAX_COMBINATIONS = 3_000
FEW_DRAWS = 10


def in_range(conjecture: Conjecture, setting: Setting) -> bool:
    """Whether the values meet the hypotheses that speak of them alone."""
    return _meets(conjecture.ranges, setting)


def _meets(conditions: Sequence[tree.Node], setting: Setting) -> bool:
    try:
        return bool(arithmetic(setting).truth(join("and", conditions), {}))
    except Undecided:
        return False


def settings(conjecture: Conjecture) -> Iterator[Setting]:
    """Values in range: the boundaries and simple numbers first, then whatever z3 finds."""
    names = conjecture.parameters
    rungs = [_rungs(conjecture, name) for name in names]
    found = 0
    for values in itertools.islice(_diagonally(rungs), MAX_COMBINATIONS):
        if in_range(conjecture, setting := dict(zip(names, values, strict=True))):
            found += 1
            yield setting
    if names and found < 8:
        yield from _solved(conjecture, rungs)


def affordable(conjecture: Conjecture, count: int) -> list[Setting]:
    """The first settings. For an expectation, those at which its samples are few enough to list."""
    expectations = tree.find(tree.Expectation, conjecture.matrix)
    size = expectations[0].size if expectations else None
    if size is None:
        return list(itertools.islice(settings(conjecture), count))
    ladder = itertools.islice(settings(conjecture), 10 * count)
    sized = [(draws, s) for s in ladder if (draws := _roughly(size, s)) is not None and draws > 0]
    few = [setting for draws, setting in sized if draws <= FEW_DRAWS]
    return few[:count] or [setting for _, setting in sorted(sized, key=lambda pair: pair[0])[:2]]


def scattered(conjecture: Conjecture, seed: int, tries: int) -> Iterator[Setting]:
    """Random values in range: of every scale, and at every distance from the ladder's rungs."""
    generator, counts = random.Random(seed), demands.counts(conjecture)
    rungs = {name: _rungs(conjecture, name) or [Fraction(1)] for name in conjecture.parameters}

    def value(name: str) -> Fraction:
        scale = Fraction(10) ** generator.choice((-4, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 3, 6))
        step = scale * Fraction(generator.randint(-100, 100), 100)
        rung = generator.choice(rungs[name])
        drawn = generator.choice((rung, rung + step, rung + step, abs(step)))
        return Fraction(math.ceil(drawn)) if name in counts else drawn

    for _ in range(tries if rungs else 0):
        if in_range(conjecture, setting := {name: value(name) for name in rungs}):
            yield setting


def from_model(conjecture: Conjecture, values: Mapping[str, Fraction]) -> Setting:
    """The parameters among a solver's values. It does not know that a count is whole."""
    setting = {name: values.get(name, Fraction(0)) for name in conjecture.parameters}
    return setting | {n: Fraction(math.ceil(setting[n])) for n in demands.counts(conjecture)}


def model(conjecture: Conjecture, query: Query, fixed: Setting, seconds: float) -> Setting | None:
    """The parameters' values in a model of the query, if they are in range."""
    answer = solve(query.text(fixed), seconds, "nlsat")
    setting = from_model(conjecture, {**answer.values, **fixed})
    return setting if answer.status == "sat" and in_range(conjecture, setting) else None


def describe(tried: Sequence[Setting]) -> str:
    """The values, as the end of a scope."""
    names = [TEXT.name(name) for name in tried[0]] if tried else []
    if not names:
        return ""
    shown = [", ".join(map(str, values)) for values in sorted({tuple(s.values()) for s in tried})]
    if len(names) == 1:
        return f", for {names[0]} ∈ {{{', '.join(shown)}}}"
    return f", for ({', '.join(names)}) ∈ {{({'), ('.join(shown)})}}"


def _solved(conjecture: Conjecture, rungs: list[list[Fraction]]) -> Iterator[Setting]:
    unknowns = {name: unknown(name) for name in conjecture.parameters}
    world = QueryWorld(conjecture.space, (), {}, unknowns)
    query = query_of(world.truth(join("and", conjecture.ranges), {}))
    partial = [{n: v} for n, values in zip(unknowns, rungs, strict=True) for v in values[:5]]
    for fixed in [*partial, {}] if len(unknowns) > 1 else [{}]:
        if (setting := model(conjecture, query, fixed, 0.2)) is not None:
            yield setting


def _rungs(conjecture: Conjecture, name: str) -> list[Fraction]:
    comparisons = tree.find(tree.Comparison, conjecture.matrix)
    alone = [c for c in comparisons if tree.is_arithmetic(c) and _parameters(c) == [name]]
    bounds = [root for c in alone if (root := _root(name, c)) is not None]
    ends = sorted(set(bounds), reverse=True)
    near = [
        end + side * (abs(end) or 1) / scale
        for scale in (Fraction(10), Fraction(1000), Fraction(10**6))
        for end in ends
        for side in (-1, 1)
    ]
    between = [(high + low) / 2 for high, low in itertools.pairwise(ends)]
    # A claim with a large constant K often fails only where a parameter is below 1/K.
    constants = (Fraction(c.value) for c in tree.find(tree.Constant, conjecture.matrix))
    small = [1 / (4 * largest)] if (largest := max(constants, default=Fraction(0))) >= 10 else []
    ordered = [*filter(None, ends), *LADDER[:1], *small, *LADDER[1:6], *between, *LADDER[6:], *near]
    if name in demands.counts(conjecture):
        beside = (math.floor(end) + step for end in reversed(ends) for step in (0, 1, -1, 2))
        beyond = (math.ceil(4 * largest),) if small else ()
        ordered = list(map(Fraction, (*FIRST_COUNTS, *beside, *LATER_COUNTS, *beyond)))
    values = dict.fromkeys(ordered)
    own = [r for r in conjecture.ranges if _parameters(r) == [name]]
    return [v for v in values if _meets(own, {name: v})]


def _parameters(node: tree.Node) -> list[str]:
    return [parameter.name for parameter in tree.find(tree.Parameter, node)]


def _root(name: str, comparison: tree.Comparison) -> Fraction | None:
    """Where the two sides meet, if they are linear in the parameter. Otherwise just a guess."""
    gap = tree.Arithmetic("-", comparison.children)
    at_zero, at_one = (_roughly(gap, {name: Fraction(x)}) for x in (0, 1))
    if at_zero is None or at_one is None or at_zero == at_one:
        return None
    return at_zero / (at_zero - at_one)


def _roughly(term: tree.Node, setting: Setting) -> Fraction | None:
    """A term's value if it is rational, a fraction near it if not, and None if it has none."""
    try:
        value = arithmetic(setting).value(term, {})
        if isinstance(value, Fraction | int):
            return Fraction(value)
        return Fraction(f"{float(value):.4g}") if isinstance(value, SupportsFloat) else None
    except (Undecided, OverflowError, ValueError):
        return None


def _diagonally(rungs: Sequence[Sequence[Fraction]]) -> Iterator[tuple[Fraction, ...]]:
    """Every combination, in order of the sum of the rungs' positions."""

    def summing(to: int, rest: Sequence[Sequence[Fraction]]) -> Iterator[tuple[Fraction, ...]]:
        if not rest:
            if to == 0:
                yield ()
        elif to <= sum(len(values) - 1 for values in rest):
            for position, value in enumerate(rest[0][: to + 1]):
                yield from ((value, *tail) for tail in summing(to - position, rest[1:]))

    for to in range(sum(map(len, rungs)) + 1):
        yield from summing(to, rungs)
