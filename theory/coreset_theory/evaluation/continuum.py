"""Exact truth over all of ℝᵈ.

A block of like quantifiers becomes a question about unknown coordinates, which `piecewise` answers
in ℓ1. Elsewhere (∀∃, products of quantified costs, other norms) only a witness decides anything.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import cast

from coreset_theory.definitions.cost import opt
from coreset_theory.errors import Undecided
from coreset_theory.evaluation.finite_world import FiniteWorld, Row, is_threshold
from coreset_theory.evaluation.interpretation import Bindings, Sites
from coreset_theory.evaluation.piecewise import solution
from coreset_theory.logic import tree
from coreset_theory.logic.folding import negation, total
from coreset_theory.logic.formulas import Real, Truth, Value

MAX_GRID = 64


class Continuum(FiniteWorld):
    """Known points of ℝᵈ, with every point of ℝᵈ as a center. Regions are finite."""

    hints: Sequence[Row] | None = None
    """If given, the only centers that are tried: a formula that they do not settle is undecided."""

    def site(self, row: Row) -> int:
        """The number of the point with these known coordinates, which is added if it is new."""
        key = tuple(cast(Sequence[Fraction], row))
        if key not in self._sites:
            self._sites[key] = len(self.rows)
            self.rows.append(key)
        return self._sites[key]

    @cached_property
    def _sites(self) -> dict[tuple[Fraction, ...], int]:
        rows = cast(list[tuple[Fraction, ...]], self.rows[: self.size])
        return {tuple(row): index for index, row in enumerate(rows)}

    def medians(self, points: tree.Node) -> list[Sites]:
        """Centers of which at least one is optimal for the set."""
        weights = cast(Sequence[Fraction], self.weights(points))
        columns = list(zip(*cast(list[Sequence[Fraction]], self.rows[: self.size]), strict=True))
        if len(columns) == 1 and (self.k, self.power) == (1, 2):
            return [(self.site([total(w * x for w, x in zip(weights, columns[0], strict=True))]),)]
        if not self._is_l1 or self.power != 1:
            raise Undecided("opt has no exact formula here")
        if self.k == 1:
            sides = (
                [s * _lower_median([s * x for x in c], weights) for c in columns] for s in (1, -1)
            )
            return [(self.site(side),) for side in sides]
        grid = list(
            itertools.islice(itertools.product(*map(sorted, map(set, columns))), MAX_GRID + 1)
        )
        if len(grid) > MAX_GRID:
            raise Undecided("there are too many candidates for opt")
        return self.centers(map(self.site, grid))

    def opt(self, points: tree.Node, among: tree.Among) -> Value:
        if among:
            return super().opt(points, among)
        return opt(self.medians(points), lambda center: self.cost(points, center))

    def quantify(self, node: tree.Quantifier, bindings: Bindings, asserted: bool) -> Truth:
        if (centers := self._finite_range(node)) is not None:
            return self.across(node, bindings, centers, asserted)
        if not any(self._is_unknown(variable, bindings) for variable in node.free):
            if self.hints is None and self._falls_to_listed_points(node, bindings):
                return not node.universal
            found = self._search(node, bindings, listed_first=self.hints is not None)
            return (found is None) == node.universal
        if node.universal == asserted:
            raise Undecided("the quantifiers alternate")
        return self.at(node, bindings, self._unknown_center(), asserted)

    def witness(self, node: tree.Quantifier, bindings: Bindings) -> Sites | None:
        if (centers := self._finite_range(node)) is not None:
            return self._first(node, bindings, centers)
        return self._search(node, bindings, listed_first=True)

    def _falls_to_listed_points(self, node: tree.Quantifier, bindings: Bindings) -> bool:
        """Most formulas that have a witness have one here, which is much quicker to see."""
        self.hints = self.rows[: self.size]
        try:
            return self._first(node, bindings, self._candidates(node)) is not None
        except Undecided:
            return False
        finally:
            self.hints = None

    def _finite_range(self, node: tree.Quantifier) -> list[Sites] | None:
        variable = node.variable
        if (
            node.among
            or is_threshold(node)
            or (isinstance(variable, tree.Median) and variable.among)
        ):
            return self.listing(node)
        if isinstance(variable, tree.Median) and self.k == 1:
            medians = self.medians(variable.points)
            return medians[:1] if medians[0] == medians[-1] else None
        return None

    def _search(
        self, node: tree.Quantifier, bindings: Bindings, listed_first: bool
    ) -> Sites | None:
        if listed_first and (found := self._first(node, bindings, self._candidates(node))):
            return found
        try:
            return self._solve(node, bindings)
        except Undecided:
            if not listed_first and (found := self._first(node, bindings, self._candidates(node))):
                return found
            raise

    def _solve(self, node: tree.Quantifier, bindings: Bindings) -> Sites | None:
        if self.hints is not None or not self._is_l1:
            raise Undecided("no center that was tried settles it")
        center = self._unknown_center()
        truth = self.at(node, bindings, center, not node.universal)
        values = solution(negation(truth) if node.universal else truth)
        if values is None:
            return None
        rows = ([values.get(f"{site}.{i}", Fraction(0)) for i in self._axes] for site in center)
        return tuple(dict.fromkeys(map(self.site, rows)))

    def _candidates(self, node: tree.Quantifier) -> Iterator[Sites]:
        if isinstance(node.variable, tree.Median):
            yield from self.medians(node.variable.points)
        yield from self.centers(None if self.hints is None else map(self.site, self.hints))

    def _first(
        self, node: tree.Quantifier, bindings: Bindings, centers: Iterator[Sites] | list[Sites]
    ) -> Sites | None:
        for center in centers:
            with suppress(Undecided):
                if self.at(node, bindings, center, True) is not node.universal:
                    return center
        return None

    @property
    def _is_l1(self) -> bool:
        return self.space.name == "l1" or len(self._axes) == 1  # on a line all norms agree

    @property
    def _axes(self) -> range:
        return range(len(self.rows[0]))

    def _unknown_center(self) -> Sites:
        center = tuple(range(len(self.rows), len(self.rows) + self.k))
        self.rows += [[Real(tree.Parameter(f"{site}.{i}")) for i in self._axes] for site in center]
        return center

    def _is_unknown(self, variable: tree.Node, bindings: Bindings) -> bool:
        if isinstance(variable, tree.Variable) and variable.threshold:
            return False
        return isinstance(self.rows[bindings[variable][0]][0], Real)


def _lower_median(values: Sequence[Fraction], weights: Sequence[Fraction]) -> Fraction:
    ordered = sorted(zip(values, weights, strict=True))
    below = itertools.accumulate(weight for _, weight in ordered)
    return next(value for (value, _), mass in zip(ordered, below, strict=True) if 2 * mass >= 1)
