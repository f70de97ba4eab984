"""Values to try for a conjecture's Real arguments. With them fixed, most queries are linear."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from coreset_checks.smt.smtlib import Query, query_of
from coreset_checks.smt.z3_solver import solve
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Undecided
from coreset_theory.evaluation.finite_world import arithmetic
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, join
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
MAX_COMBINATIONS = 3_000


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


def model(conjecture: Conjecture, query: Query, fixed: Setting, seconds: float) -> Setting | None:
    """The parameters' values in a model of the query, if they are in range."""
    answer = solve(query.text(fixed), seconds, "nlsat")
    values = {**answer.values, **fixed}
    setting = {name: values.get(name, Fraction(0)) for name in conjecture.parameters}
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
    unknowns = {name: Real(tree.Parameter(name)) for name in conjecture.parameters}
    world = arithmetic(unknowns)
    world.writes_a_query = True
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
    values = dict.fromkeys(ordered)
    own = [r for r in conjecture.ranges if _parameters(r) == [name]]
    return [v for v in values if _meets(own, {name: v})]


def _parameters(node: tree.Node) -> list[str]:
    return [parameter.name for parameter in tree.find(tree.Parameter, node)]


def _root(name: str, comparison: tree.Comparison) -> Fraction | None:
    """Where the two sides meet, if they are linear in the parameter. Otherwise just a guess."""
    gap = tree.Arithmetic("-", comparison.children)
    worlds = (arithmetic({name: Fraction(x)}) for x in (0, 1))
    try:
        at_zero, at_one = (cast(Fraction, world.value(gap, {})) for world in worlds)
    except Undecided:
        return None
    return at_zero / (at_zero - at_one) if at_zero != at_one else None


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
