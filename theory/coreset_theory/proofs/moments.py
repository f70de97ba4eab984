"""The expectation of a polynomial in averages over a sample of m independent draws.

A product of j averages over Q is a mean over j indices. Sort the choices of indices by which of
them coincide: if they fall into b groups there are m(m − 1)…(m − b + 1) choices, and each group is
one draw.

With an importance s whose average is S, a draw picks p with s(p)/S times its share of P, and weighs
it by S/s(p). That holds of mass·average, so each average over Q needs a factor of the mass.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coreset_theory.claims.sampling import DATA, SAMPLE
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, term

if TYPE_CHECKING:
    from coreset_theory.proofs.terms import Binder, Terms

MAX_DRAWS = 4


@dataclass(frozen=True)
class Draws:
    """m draws. If the importance `covers` P, it is positive at every point of P."""

    m: Real
    importance: tree.Average | None = None
    covers: bool = False

    def factor(self, point: tree.Node, masses: int) -> Real:
        """A point's probability over its share of P, times its weight to this power."""
        if self.importance is None:
            return Real(term(1))
        S = Real(self.importance)
        s = Real(tree.substitute(self.importance.body, {self.importance.variable: point}))
        if not masses:
            return s / S
        return (S / s) ** (masses - 1) * (1 if self.covers else s / s)


def moment(terms: Terms, draws: Draws, atoms: Sequence[tree.Node]) -> Real | None:
    """The expectation of a product of atoms that depend on Q, if it has a closed form."""
    binders: list[Binder] = []
    inside = Real(term(1))
    masses = atoms.count(tree.Mass(SAMPLE))
    for atom in (atom for atom in atoms if atom != tree.Mass(SAMPLE)):
        more, factor = terms.unpacked(atom)
        if factor.is_drawn or any(isinstance(points, tree.Cuts) for points, _ in more):
            return None
        binders += more
        inside *= Real(factor)
    drawn = [variable for points, variable in binders if points == SAMPLE]
    for points, variable in binders:
        if points != SAMPLE:
            inside = Real(tree.Average(points, variable, inside.node))
    if draws.m.node == term(1):  # every average over Q is the value at the one draw
        point = terms.new_variable()
        value = Real(tree.substitute(inside.node, dict.fromkeys(drawn, point)))
        return Real(tree.Average(DATA, point, (value * draws.factor(point, masses)).node))
    if draws.importance is not None and masses < len(drawn):
        return None
    drawn += [terms.new_variable() for _ in range(masses - len(drawn))]
    return _by_partitions(draws, drawn, inside) if len(drawn) <= MAX_DRAWS else None


def _by_partitions(draws: Draws, drawn: list[tree.Node], inside: Real) -> Real:
    m, result = draws.m, Real(term(0))
    for groups in _partitions(drawn):
        value = Real(tree.substitute(inside.node, {v: g[0] for g in groups for v in g}))
        share = (1 / m) ** (len(drawn) - len(groups))
        for earlier, group in enumerate(groups):
            weighed = value * draws.factor(group[0], len(group))
            value = Real(tree.Average(DATA, group[0], weighed.node))
            share *= 1 - earlier / m
        result += share * value
    return result


def _partitions(items: Sequence[tree.Node]) -> Iterator[list[list[tree.Node]]]:
    if not items:
        yield []
        return
    first, *rest = items
    for groups in _partitions(rest):
        yield [[first], *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], [first, *group], *groups[index + 1 :]]
