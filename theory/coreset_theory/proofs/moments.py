"""The expectation of a polynomial in averages over a sample of m independent draws.

A product of j averages over Q is a mean over j indices. Sort the choices of indices by which of
them coincide: if they fall into b groups there are m(m − 1)…(m − b + 1) choices, and each group is
one draw.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from coreset_theory.claims.sampling import DATA, SAMPLE, mentions_sample
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, term
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.proof import require
from coreset_theory.proofs.terms import Binder

MAX_DRAWS = 4


def expected(context: Context, statistic: tree.Node) -> Real:
    """E statistic, in terms of averages over P. All that it says of Q must be averages over Q."""
    terms = context.terms
    result = Real(term(0))
    for monomial, coefficient in terms.polynomial(statistic).items():
        fixed, inside = Real(term(coefficient)), Real(term(1))
        binders: list[Binder] = []
        for atom in (terms.atoms[number] for number in monomial):
            if mentions_sample(atom):
                more, factor = terms.unpacked(atom)
                require(not mentions_sample(factor), "a term depends on the sample in another way")
                binders += more
                inside *= Real(factor)
            else:
                fixed *= Real(atom)
        result += fixed * _of_a_product(context, binders, inside)
    return Real(terms.term(terms.polynomial(result.node)))


def _of_a_product(context: Context, binders: list[Binder], inside: Real) -> Real:
    drawn = [variable for points, variable in binders if points == SAMPLE]
    require(len(drawn) <= MAX_DRAWS, "a product has too many averages over the sample")
    m, result = context.draws, Real(term(0))
    for groups in _partitions(drawn):
        body = tree.substitute(inside.node, {v: group[0] for group in groups for v in group})
        others = [(points, variable) for points, variable in binders if points != SAMPLE]
        for points, variable in (*others, *((DATA, group[0]) for group in groups)):
            body = tree.Average(points, variable, body)
        share = (1 / m) ** (len(drawn) - len(groups))
        for earlier in range(len(groups)):
            share *= 1 - earlier / m
        result += share * Real(body)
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
