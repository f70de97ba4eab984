"""The lemmas that a proof may use, and the values at which to try them."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from coreset_checks.engines.proof.pool import Pool
from coreset_theory import Center, Formula, InputError, Instance, Points, Real, claim, dist
from coreset_theory.claims.claim import Claim
from coreset_theory.claims.conjecture import Conjecture, conjecture_of, set_prefix, unknowns_for
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.proof import Theorem
from coreset_theory.proofs.rules.lemma import unknowns_of

MAX_USES = 40
"""Of one lemma."""


@dataclass(frozen=True)
class Offer:
    """A lemma, and the values that its user chose. With no `theorem`, it is proved when used."""

    id: str
    conjecture: Conjecture
    theorem: Theorem | None = None
    given: Mapping[tree.Node, tree.Node] = field(default_factory=dict)


class Lemmas:
    """The user's lemmas, and then the triangle inequality for each power in the claim."""

    def __init__(
        self, conjecture: Conjecture, offered: Sequence[Offer] = (), covers: bool = False
    ) -> None:
        kinds = (tree.Cost, tree.Opt, tree.MeanDistance, tree.Wasserstein)
        terms = (node for node in tree.walk(conjecture.matrix) if isinstance(node, kinds))
        powers = sorted({node.power or conjecture.power for node in terms} - {1})
        self.own = len(offered)
        self.offers = [*offered, *map(_relaxed_triangle, powers)]
        self.context = Context(conjecture, [offer.conjecture for offer in self.offers], covers)

    def add_to(self, pool: Pool) -> None:
        for index, offer in enumerate(self.offers[: self.own]):
            options = [
                [offer.given[unknown]] if unknown in offer.given else self._values_for(unknown)
                for unknown in unknowns_of(offer.conjecture)
            ]
            sets = len(offer.conjecture.sets)
            # The values of the lemma's own names come first, and then those nearest to them.
            choices = itertools.islice(itertools.product(*map(enumerate, options)), 20_000)
            ranked = sorted(choices, key=lambda choice: sum(rank > 0 for rank, _ in choice))
            uses = ([value for _, value in choice] for choice in ranked)
            distinct = (v for v in uses if len(set(v[:sets])) == sets or sets > len(pool.sets))
            for values in itertools.islice(distinct, MAX_USES):
                pool.add("lemma", term(index), *values)

    def relax(self, pool: Pool) -> None:
        for index in range(self.own, len(self.offers)):
            pool.add("lemma", term(index))

    def _values_for(self, unknown: tree.Node) -> list[tree.Node]:
        matrix = self.context.conjecture.matrix
        values: list[tree.Node]
        if isinstance(unknown, tree.Set):
            values = [*tree.find(tree.Set, matrix), *tree.find(tree.Mixture, matrix)]
        elif isinstance(unknown, tree.Allowed):
            values = [*tree.find(tree.Allowed, matrix), *tree.find(tree.Support, matrix)]
        else:
            errors = (a for use in tree.find(tree.Defined, matrix) for a in use.arguments)
            numbers = [
                a for a in errors if tree.is_arithmetic(a) and not isinstance(a, tree.Literally)
            ]
            numbers += [e.size for e in tree.find(tree.Expectation, matrix) if e.size]
            candidates = [*tree.find(tree.Parameter, matrix), *numbers, term(1)]
            by_value = {frozenset(self.context.terms.polynomial(c).items()): c for c in candidates}
            values = list(by_value.values())
        return sorted(values, key=lambda value: value != unknown)


def offer_of(user: Claim, lemma: Claim, given: Mapping[str, Any], theorem: Theorem) -> Offer:
    """A proved lemma, with the arguments that `lemma.at(...)` was given."""
    available = unknowns_for(user)
    values: dict[tree.Node, tree.Node] = {}
    for name, value in given.items():
        if callable(value):
            wanted = inspect.signature(value).parameters
            if missing := [argument for argument in wanted if argument not in available]:
                raise InputError(f"{name}= asks for {missing[0]}, which {user.id} does not take")
            value = value(**{argument: available[argument] for argument in wanted})
        kind = lemma.arguments[name]
        if kind is Real:
            values[tree.Parameter(name)] = term(value)
        elif kind is Center or not isinstance(value, kind):
            raise InputError(
                f"{name}= must be a Real, Points, Centers or Instance like the lemma's"
            )
        elif isinstance(value, Instance):
            prefix = set_prefix(lemma, name)
            values |= {tree.Set(f"{prefix}P"): value.P.node, tree.Set(f"{prefix}Q"): value.Q.node}
        else:
            values[tree.Set(name) if kind is Points else tree.Allowed(name)] = value.node
    return Offer(theorem.id, theorem.conjecture, theorem, values)


def _relaxed_triangle(power: int) -> Offer:
    @claim
    def relaxed(a: Center, b: Center, c: Center) -> Formula:
        factor: int = 2 ** (power - 1)
        return dist(a, c) ** power <= factor * (dist(a, b) ** power + dist(b, c) ** power)

    return Offer(f"the triangle inequality for the power {power}", conjecture_of(relaxed))
