"""Why a formula is false on an instance: the centers at which it fails, and both sides' values."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from coreset_theory.errors import Undecided
from coreset_theory.evaluation.finite_world import FiniteWorld, is_threshold
from coreset_theory.evaluation.interpretation import Bindings, Sites
from coreset_theory.logic import tree
from coreset_theory.logic.notation import LATEX, TEXT, Notation

MAX_CASES = 8


@dataclass(frozen=True)
class Fact:
    """One line of an explanation. `latex` is for math mode."""

    text: str
    latex: str
    depth: int = 0

    @staticmethod
    def written(write: Callable[[Notation], str], depth: int = 0) -> Fact:
        return Fact(write(TEXT), write(LATEX), depth)


class Explanation:
    """Collects the facts that settle a formula, and the centers that they name."""

    def __init__(self, world: FiniteWorld, tacit: tuple[tree.Node, ...] = ()) -> None:
        self.world = world
        self.tacit = {id(node) for node in tacit}
        self.facts: list[Fact] = []
        self.centers: dict[tree.Node, Sites] = {}

    def add(self, node: tree.Node, bindings: Bindings, holds: bool, depth: int = 0) -> None:
        """Explain why the formula's truth is `holds`."""
        match node:
            case _ if id(node) in self.tacit or isinstance(node, tree.Constant):
                pass
            case tree.Connective():
                for operand, truth in self._reasons(node, bindings, holds):
                    self.add(operand, bindings, truth, depth)
            case tree.Quantifier(universal) if universal != holds:
                self._add_witnesses(node, bindings, depth)
            case tree.Comparison():
                if not (holds and _plain(node)):
                    self._add_comparison(node, bindings, holds, depth)
            case _:
                outcome = " holds" if holds else " fails"
                self.facts.append(Fact.written(lambda n: n(node, 1) + n.words(outcome), depth))
                if isinstance(node, tree.Defined) and not holds:
                    self.add(_unfolded(node), bindings, holds, depth + 1)
                elif isinstance(node, tree.Quantifier) and not holds:
                    self._add_cases(node, bindings, depth + 1)

    def _reasons(
        self, node: tree.Connective, bindings: Bindings, holds: bool
    ) -> list[tuple[tree.Node, bool]]:
        wanted = [(operand, holds) for operand in node.operands]
        if node.operator in ("not", "implies"):
            wanted[0] = (node.operands[0], not holds)
        if node.operator == "not" or (node.operator == "and") == holds:
            return wanted
        for operand, truth in wanted:
            with suppress(Undecided):
                if self.world.truth(operand, bindings) is truth:
                    return [(operand, truth)]
        raise Undecided("no part of the formula settles it")

    def _add_witnesses(self, node: tree.Quantifier, bindings: Bindings, depth: int) -> None:
        found: list[tuple[tree.Quantifier, Sites]] = []
        body: tree.Node = node
        while isinstance(body, tree.Quantifier) and body.universal == node.universal:
            witness = self.world.witness(body, bindings)
            assert witness is not None
            found.append((body, witness))
            if not is_threshold(body):
                self.centers[body.variable] = witness
            bindings = {**bindings, body.variable: witness}
            body = body.body
        self._add_place(found, depth)
        self.add(body, bindings, not node.universal, depth + 1)

    def _add_cases(self, node: tree.Quantifier, bindings: Bindings, depth: int) -> None:
        """Why no center meets an ∃, if there are few to try and nothing more is quantified."""
        finite = node.among or not self.world.space.has_coordinates
        if not finite or is_threshold(node) or tree.find(tree.Quantifier, node.body):
            return
        centers = self.world.allowed(node.among)
        for center in centers if len(centers) <= MAX_CASES else ():
            self._add_place([(node, center)], depth)
            self.add(node.body, {**bindings, node.variable: center}, False, depth + 1)

    def _add_place(self, found: list[tuple[tree.Quantifier, Sites]], depth: int) -> None:
        def write(n: Notation) -> str:
            return n.words("at ") + ", ".join(self._binding(n, *each) for each in found) + ":"

        self.facts.append(Fact.written(write, depth))

    def _binding(self, n: Notation, node: tree.Quantifier, center: Sites) -> str:
        if is_threshold(node):
            function = self.world.thresholds[center[0]]
            test = f"x[{function.coordinate}] {n.symbol('<=')} {n.number(function.level)}"
            return f"{n(node.variable)} = ({test})"
        rows = self.world.rows if self.world.space.has_coordinates else None
        points = [
            n.point(site, cast(list[Fraction], rows[site]) if rows else None) for site in center
        ]
        return f"{n(node.variable)} = {points[0] if self.world.k == 1 else n.braces(points)}"

    def _add_comparison(
        self, node: tree.Comparison, bindings: Bindings, holds: bool, depth: int
    ) -> None:
        relation = node.relation if holds else tree.OPPOSITE[node.relation]
        left, right = (cast(Fraction, self.world.value(side, bindings)) for side in node.children)

        def write(n: Notation) -> str:
            before = dict.fromkeys((n(node.left), n.number(left)))
            after = dict.fromkeys((n.number(right), n(node.right)))
            return f"{' = '.join(before)}  {n.symbol(relation)}  {' = '.join(after)}"

        self.facts.append(Fact.written(write, depth))


def _plain(node: tree.Comparison) -> bool:
    """Whether it only compares parameters and numbers, which the reader can see for themselves."""
    return all(isinstance(side, tree.Parameter | tree.Constant) for side in node.children)


def _unfolded(node: tree.Node) -> tree.Node:
    return _unfolded(node.body) if isinstance(node, tree.Defined) else node
