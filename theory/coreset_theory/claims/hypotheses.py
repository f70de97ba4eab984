"""What a formula assumes, however its author spelt the implication.

Each hypothesis follows from the formula's denial. So a counterexample meets them all, and if
nothing meets them then the formula is true for no reason that its conclusion gives.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import join, parts

Literal = tuple[tree.Node, bool]
"""A formula, and whether it is asserted or denied."""
Unfolds = Callable[[tree.Defined], bool]


def hypotheses_of(formula: tree.Node, unfolds: Unfolds, asserted: bool = True) -> tree.Node:
    """The conjunction of the hypotheses. `unfolds` says which definitions to look into."""
    match formula:
        case tree.Connective("not", (operand,)):
            return hypotheses_of(operand, unfolds, not asserted)
        case tree.Defined(body=body) if unfolds(formula):
            return hypotheses_of(body, unfolds, asserted)
        case tree.Connective("implies", (hypothesis, conclusion)) if asserted:
            return join("and", (hypothesis, hypotheses_of(conclusion, unfolds)))
        case tree.Connective(operator) if operator == ("or" if asserted else "and"):
            return _of_alternatives(list(_alternatives(formula, asserted)), unfolds)
        case tree.Connective(operator, operands) if operator != "implies":
            cases = [hypotheses_of(operand, unfolds, asserted) for operand in operands]
            if all(parts("and", case) for case in cases):
                return join("or", cases)
        case tree.Quantifier():
            return _of_quantifier(formula, unfolds, asserted)
    return tree.Constant(True)


def _alternatives(formula: tree.Node, asserted: bool) -> Iterator[Literal]:
    match formula:
        case tree.Connective("not", (operand,)):
            yield from _alternatives(operand, not asserted)
        case tree.Connective(operator, operands) if operator == ("or" if asserted else "and"):
            for operand in operands:
                yield from _alternatives(operand, asserted)
        case _:
            yield formula, asserted


def _of_alternatives(alternatives: list[Literal], unfolds: Unfolds) -> tree.Node:
    """In "not A, or B", A is a hypothesis. So is a range of the parameters beside a statement
    about points. In "not both A and B", where nothing is asserted, A is the hypothesis.
    """
    places = range(len(alternatives))
    candidates = [a for a in places if not tree.is_arithmetic(alternatives[a][0])] or list(places)
    conclusions = [a for a in candidates if alternatives[a][1]]
    conclusions = conclusions or [a for a in places if alternatives[a][1]] or candidates[-1:]
    found = []
    for place, (formula, asserted) in enumerate(alternatives):
        if place in conclusions:
            found.append(hypotheses_of(formula, unfolds, asserted))
        else:
            found.append(tree.Connective("not", (formula,)) if asserted else formula)
    return join("and", found)


def _of_quantifier(formula: tree.Quantifier, unfolds: Unfolds, asserted: bool) -> tree.Node:
    variable, among = formula.variable, formula.among
    inner = parts("and", hypotheses_of(formula.body, unfolds, asserted))
    outer = [part for part in inner if variable not in part.free]
    bound = [part for part in inner if variable in part.free]
    if formula.universal != asserted:
        # Two regions may have no center in common, and then the body says nothing.
        return join("and", outer if len(among) < 2 else ())
    if bound:
        outer.append(tree.Quantifier(False, variable, among, join("and", bound)))
    return join("and", outer)
