"""Sets of clauses that cannot all hold if a conjecture is true, from few axioms to many."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from coreset_checks.engines.proof.abstraction import Abstraction
from coreset_checks.smt.smtlib import Query, query_of
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.logic import tree
from coreset_theory.logic.axioms import AXIOMS, Axiom, Topic
from coreset_theory.logic.formulas import Formula, Truth, statement
from coreset_theory.logic.geometry import Centers, Points
from coreset_theory.logic.notation import TEXT

MAX_CENTERS = 14
"""Past this many named centers, no more are instantiated."""
MAX_PAIRS = 1_200
"""An attempt is skipped if its pairs of centers, times its pairs of sets, are more."""

_TOPICS: dict[type, Topic] = {
    tree.Distance: "distances", tree.MeanDistance: "means", tree.Share: "shares",
}  # fmt: skip


@dataclass(frozen=True)
class Attempt:
    """The conjecture's denial and some axioms. Each clause has its axiom's name, if it is one."""

    clauses: tuple[tuple[Formula, str | None], ...]

    @cached_property
    def query(self) -> Query:
        return query_of(*(clause for clause, _ in self.clauses))


def attempts(conjecture: Conjecture) -> Iterator[Attempt]:
    """Each is tried only if those before it fail."""
    plan: list[tuple[set[Topic], int]] = [({"sign"}, 1)]
    if not tree.is_arithmetic(conjecture.matrix):
        spoken = topics(conjecture)
        plan += [({"sign"}, 2), (spoken, 1), (spoken, 2), (spoken | {"distances", "points"}, 1)]
    sizes = set()
    for chosen, rounds in plan:
        found = attempt(conjecture, chosen, rounds)
        if (size := (frozenset(chosen), len(found.clauses))) not in sizes:
            sizes.add(size)
            yield found


def topics(conjecture: Conjecture) -> set[Topic]:
    """The axioms that bear on what the conjecture mentions."""
    mentioned = {_TOPICS[type(n)] for n in tree.walk(conjecture.matrix) if type(n) in _TOPICS}
    return {"sign", "costs", *mentioned}


def attempt(conjecture: Conjecture, chosen: set[Topic], rounds: int) -> Attempt:
    """The denial, with each ∀ instantiated on the centers that `rounds` passes name."""
    world = Abstraction(conjecture)
    denial = tree.Connective("not", (conjecture.matrix,))
    axioms = [a for a in AXIOMS if a.topic in chosen and a.applies(conjecture.k, conjecture.power)]
    assumed = [(f, axiom.name) for axiom in axioms for f in _instances(axiom, conjecture)]
    optima = [(opt.points, opt.among) for opt in tree.find(tree.Opt, denial)]
    optima += [(tree.Set(name), ()) for name in conjecture.sets if "costs" in chosen]
    for points, among in optima:
        world.center(tree.Median(points, among))
    for formula, _ in assumed:
        world.encode(formula)
    denied = world.encode(denial)
    for _ in range(rounds):
        if len(world.names) <= MAX_CENTERS or not world.universe:
            world.widen()
            denied = world.encode(denial)
    world.widen()
    if chosen != {"sign"} and (len(world.names) * len(conjecture.sets)) ** 2 > MAX_PAIRS:
        return attempt(conjecture, {"sign"}, rounds)
    parts: list[tuple[Truth, str | None]] = [(denied, None)]
    parts += [(world.encode(formula), name) for formula, name in assumed]
    parts += [(world.optimality(), "an optimal center exists")]
    return Attempt(
        tuple((c, name) for part, name in parts for c in _clauses(statement(part), True))
    )


def _instances(axiom: Axiom, conjecture: Conjecture) -> list[tree.Node]:
    sets = [Points(tree.Set(name)) for name in conjecture.sets or "P"]  # some set always exists
    regions = [Centers(node.region) for node in tree.find(tree.Within, conjecture.matrix)]
    choices = itertools.product(sets, sets, regions or [s.support for s in sets[:1]])
    formulas = (axiom.formula(*choice).node for choice in choices)
    return list({TEXT(formula): formula for formula in formulas}.values())


def _clauses(node: tree.Node, holds: bool) -> Iterator[Formula]:
    match node:
        case tree.Connective("not", (operand,)):
            yield from _clauses(operand, not holds)
        case tree.Connective(operator, operands) if operator == ("and" if holds else "or"):
            for operand in operands:
                yield from _clauses(operand, holds)
        case tree.Constant(value) if value == holds:
            pass
        case _:
            yield Formula(node) if holds else ~Formula(node)
