"""Decides a formula in one unknown whose terms are piecewise quadratic, as squared costs are.

Its truth can change only at a root of some polynomial that the two sides of a comparison may
differ by. So it is enough to try each root, and a point between any two.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from fractions import Fraction

from coreset_theory.errors import Undecided
from coreset_theory.evaluation.elimination import simplest_between
from coreset_theory.evaluation.finite_world import arithmetic
from coreset_theory.logic import tree
from coreset_theory.roots import root_below

Polynomial = tuple[Fraction, Fraction, Fraction]
"""c + b·x + a·x², as (c, b, a)."""

MAX_BRANCHES = 64
DIGITS = 40
_ZERO = Fraction(0)


def quadratic_solution(formula: tree.Node) -> dict[str, Fraction] | None:
    """A rational value of the unknown that makes the formula true, or None if no real one does."""
    unknowns = tree.find(tree.Parameter, formula)
    if len(unknowns) != 1:
        raise Undecided("several quantified centers appear in products")
    name = unknowns[0].name
    atoms = [(relation, _branches(gap)) for relation, gap in _atoms(formula, True)]
    roots = sorted({root for _, branches in atoms for p in branches for root in _roots(p)})
    if any(a[1] >= b[0] for a, b in itertools.pairwise(roots)):
        raise Undecided("two roots are too close to tell apart")
    reach = Fraction(2) + max((abs(end) for root in roots for end in root), default=_ZERO)
    ends = [-reach, *(end for root in roots for end in root), reach]
    between = [simplest_between(low, high) for low, high in zip(ends[::2], ends[1::2], strict=True)]
    for value in (*(low for low, high in roots if low == high), *between):
        if arithmetic({name: value}).truth(formula, {}):
            return {name: value}
    # An irrational root is simple, so one weak inequality that holds there holds beside it too.
    weak = [(r, branches) for r, branches in atoms if r in ("<=", ">=", "==")]
    could_pinch = len(weak) > 1 or any(r == "==" or len(branches) > 1 for r, branches in weak)
    if could_pinch and any(low != high for low, high in roots):
        raise Undecided("the formula may hold only at an irrational number")
    return None


def _atoms(node: tree.Node, wanted: bool) -> Iterator[tuple[tree.Relation, tree.Node]]:
    if isinstance(node, tree.Comparison):
        relation = node.relation if wanted else tree.OPPOSITE[node.relation]
        yield relation, tree.Arithmetic("-", node.children)
    elif isinstance(node, tree.Connective):
        for operand in node.operands:
            yield from _atoms(operand, wanted != (node.operator == "not"))


def _branches(term: tree.Node) -> set[Polynomial]:
    """Polynomials of which the term equals one, wherever it is evaluated."""
    match term:
        case tree.Constant(value):
            return {(Fraction(value), _ZERO, _ZERO)}
        case tree.Parameter():
            return {(_ZERO, Fraction(1), _ZERO)}
        case tree.Arithmetic("^", (base, tree.Constant(2))):
            return {_times(p, p) for p in _branches(base)}
        case tree.Arithmetic("max" | "min", operands):
            return set().union(*map(_branches, operands))
    assert isinstance(term, tree.Arithmetic)
    found: set[Polynomial] = set()
    for choice in itertools.product(*map(_branches, term.operands)):
        found.update(_apply(term.operator, choice))
        if len(found) > MAX_BRANCHES:
            raise Undecided("the formula has too many cases")
    return found


def _apply(operator: str, operands: tuple[Polynomial, ...]) -> list[Polynomial]:
    first, last = operands[0], operands[-1]
    negated = _times(last, (Fraction(-1), _ZERO, _ZERO))
    match operator:
        case "+" | "-":
            c, b, a = zip(*operands[:-1], last if operator == "+" else negated, strict=True)
            return [(sum(c, _ZERO), sum(b, _ZERO), sum(a, _ZERO))]
        case "*":
            return [_times(first, last)]
        case "/" if last[0] and not any(last[1:]):
            return [_times(first, (1 / last[0], _ZERO, _ZERO))]
        case "abs":
            return [last, negated]
    raise Undecided("the formula is not piecewise quadratic")


def _times(p: Polynomial, q: Polynomial) -> Polynomial:
    if p[1] * q[2] or p[2] * q[1] or p[2] * q[2]:
        raise Undecided("the formula is not piecewise quadratic")
    return p[0] * q[0], p[0] * q[1] + p[1] * q[0], p[0] * q[2] + p[1] * q[1] + p[2] * q[0]


def _roots(polynomial: Polynomial) -> list[tuple[Fraction, Fraction]]:
    """Each root, between two rationals. They are equal if the root is rational."""
    c, b, a = polynomial
    if not a:
        return [(-c / b, -c / b)] if b else []
    middle = -b / (2 * a)
    square = middle**2 - c / a
    if square < 0:
        return []
    low = root_below(square, DIGITS)
    high = low if low**2 == square else low + Fraction(1, 10**DIGITS)
    return [(middle - high, middle - low), (middle + low, middle + high)]
