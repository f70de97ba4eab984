"""Lower bounds on a sample size that are rational in the parameters, guessed from its values."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from coreset_checks.engines.proof.pool import Pool
from coreset_checks.instances import parameters
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.claims.sampling import POPULATION
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term

SETTINGS = 60
Values = Mapping[str, float]

_FLOATS = {
    "+": lambda *values: sum(values), "*": lambda *values: math.prod(values),
    "-": lambda a, b=None: -a if b is None else a - b, "/": lambda a, b: a / b, "^": pow,
    "abs": abs, "max": lambda *values: max(values), "min": lambda *values: min(values),
}  # fmt: skip


@dataclass(frozen=True)
class LeastSize:
    """A guess, with a number that each logarithm's argument should not be below."""

    term: tree.Node
    floors: tuple[tuple[tree.Node, tree.Node], ...] = ()

    def hint(self, pool: Pool) -> None:
        for floor, argument in self.floors:
            pool.add("logarithms", floor, argument)


def rough(node: tree.Node, values: Values) -> float:
    """An arithmetic term's value in floats."""
    match node:
        case tree.Constant(value):
            return float(value)
        case tree.Parameter(name):
            return values[name]
        case tree.Label(_, inner):
            return rough(inner, values)
        case tree.Function(name, argument):
            return float(getattr(math, name)(rough(argument, values)))
        case tree.Arithmetic(operator, operands):
            return float(_FLOATS[operator](*(rough(part, values) for part in operands)))  # type: ignore[operator]
    raise ValueError("the term is not arithmetic")


def settings(conjecture: Conjecture) -> list[Values]:
    """Values in range, with the least data and with more."""
    listed = list(itertools.islice(parameters.settings(conjecture), SETTINGS))
    return [
        {name: float(v) for name, v in setting.items()}
        | {p.name: size for p in POPULATION.values()}
        for setting in listed
        for size in (1.0, 2.0, 1e6)
    ]


def least_value(node: tree.Node, at: list[Values]) -> float | None:
    """The least value of a term at those settings at which it has one."""
    values = []
    for setting in at:
        with suppress(ArithmeticError, ValueError, KeyError, TypeError):
            values.append(rough(node, setting))
    return min(values, default=None)


def _mentions_dispersion(node: tree.Node) -> bool:
    return POPULATION["dispersion"] in tree.walk(node)


def least_sizes(node: tree.Node, at: list[Values]) -> Iterator[LeastSize]:
    """Drop each ceiling, take one side of each maximum, and put a number for each logarithm."""
    match node:
        case tree.Function("ceil", argument):
            yield from least_sizes(argument, at)
        case tree.Function("log", argument):
            # A ceiling's least value may be out of a proof's reach, but 1 is not.
            ceilings = {c: term(1) for c in tree.find(tree.Function, argument) if c.name == "ceil"}
            least = least_value(tree.substitute(argument, ceilings), at) or 0  # type: ignore[arg-type]
            for floor in dict.fromkeys((math.floor(least + 1e-9), math.floor(least / 4))):
                if floor > 1:
                    below = Fraction(math.floor(100 * math.log(floor)), 100)
                    yield LeastSize(term(below), ((term(floor), argument),))
        case tree.Arithmetic("max", operands):
            for operand in sorted(operands, key=_mentions_dispersion, reverse=True):
                yield from least_sizes(operand, at)
        case tree.Arithmetic(operator, operands) if operator in "+*/":
            rising = operands[:1] if operator == "/" else operands
            for choice in itertools.product(*(least_sizes(operand, at) for operand in rising)):
                terms = (*(each.term for each in choice), *operands[len(rising) :])
                floors = tuple(floor for each in choice for floor in each.floors)
                yield LeastSize(tree.Arithmetic(operator, terms), floors)
        case _:
            yield LeastSize(node)
