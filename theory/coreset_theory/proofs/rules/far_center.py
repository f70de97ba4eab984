"""An inequality that holds at every center of an unbounded space holds of its leading terms.

Let x go to infinity. Its distance to each named point and to each point of a set is R + O(1), so
divide by the highest power of R that occurs. It is false in a bounded space or region.
"""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term
from coreset_theory.logic.tree import Node
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import require
from coreset_theory.spaces import Property

_FAR = tree.Parameter("∞")


def formula(context: Context, universal: Node) -> Node:
    context.require_property(Property.UNBOUNDED)
    variable, among, body = context.universal(universal)
    require(not among and not variable.threshold, "the center must range over the whole space")
    x = context.terms.new_variable()

    def limit(comparison: tree.Comparison) -> Node:
        slope = context.terms.term(_leading(context, context.facts.gap(comparison), x))
        return tree.Comparison("==" if comparison.relation == "==" else "<=", term(0), slope)

    limits = context.pointwise(tree.substitute(body, {variable: x}), x, limit)
    return tree.Connective("implies", (universal, limits))


def _leading(context: Context, gap: poly.Polynomial, x: Node) -> poly.Polynomial:
    terms = context.terms
    [(far,)] = terms.polynomial(_FAR)

    for atom in poly.variables(gap):
        _, inside = terms.unpacked(terms.atoms[atom])
        is_product = isinstance(inside, tree.Arithmetic) and inside.operator == "*"
        for factor in inside.children if is_product else [inside]:
            grows_plainly = isinstance(factor, tree.Distance) or x not in factor.free
            require(grows_plainly, "a term does not grow as a polynomial")

    def receding(node: Node) -> Node:
        return _FAR if isinstance(node, tree.Distance) and x in node.free else node

    # Each term on its own, since what remains when leading terms cancel is not known.
    grown = [
        terms.polynomial(tree.transformed(terms.term({monomial: coefficient}), receding))
        for monomial, coefficient in gap.items()
    ]
    top = max((poly.degree(part, far) for part in grown), default=0)
    return poly.collected(
        (tuple(atom for atom in monomial if atom != far), coefficient)
        for part in grown
        for monomial, coefficient in part.items()
        if monomial.count(far) == top
    )


RULE = Rule("far centers", "{0}, as the center goes to infinity", formula)
