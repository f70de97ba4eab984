"""‖Σ cᵢAᵢ‖² ≥ 0 for points or sets Aᵢ, whenever Σ cᵢ = 0.

Here ‖Σ cᵢAᵢ‖² is −½ Σ cᵢcⱼ·D(Aᵢ, Aⱼ), and D is the mean of dist^power. For points and power 1 that
is the definition of negative type. A set stands for its points with their weights, which keeps the
sum of the cᵢ at 0. In a Euclidean space it also holds at power 2, where it is the squared length of
Σ cᵢAᵢ.
"""

from __future__ import annotations

import itertools

from coreset_theory.logic.formulas import Real, term
from coreset_theory.logic.tree import Node
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.context import Context, Rule, number
from coreset_theory.proofs.proof import require
from coreset_theory.spaces import Property


def require_squares(context: Context, power: Node) -> int:
    """The power, if dist to that power is a squared Hilbert distance in the claim's space."""
    require(number(power) in (1, 2), "only a distance or its square can be of negative type")
    context.require_property(Property.NEGATIVE_TYPE if number(power) == 1 else Property.EUCLIDEAN)
    return number(power)


def formula(context: Context, power: Node, *arguments: Node) -> Node:
    z = require_squares(context, power)
    weighted = list(zip(map(Real, arguments[::2]), map(context.body, arguments[1::2]), strict=True))
    require(not poly.add(map(context.terms.polynomial, arguments[::2])), "the sum must be 0")
    products = [c * c * context.between(A, A, z) for c, A in weighted]
    pairs = itertools.combinations(weighted, 2)
    products += [2 * c * e * context.between(A, B, z) for (c, A), (e, B) in pairs]
    return (sum(products, Real(term(0))) <= 0).node


RULE = Rule("squares, by negative type", "‖{combination}‖² ≥ 0, by negative type", formula)
