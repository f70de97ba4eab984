"""Rational bounds on the logarithm or the exponential of a rational, confirmed to 40 digits."""

from __future__ import annotations

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.tree import Node
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.context import Context, Rule
from coreset_theory.proofs.proof import InvalidProof, require
from coreset_theory.roots import enclosure

MAX_EXPONENT = 10_000


def formula(context: Context, value: Node, lowest: Node, highest: Node) -> Node:
    if not isinstance(value, tree.Function) or value.name not in ("log", "exp"):
        raise InvalidProof("a logarithm or an exponential was expected")
    read = (
        poly.constant_value(context.terms.polynomial(n)) for n in (value.argument, lowest, highest)
    )
    argument, low, high = read
    if argument is None or low is None or high is None:
        raise InvalidProof("three numbers were expected")
    in_range = argument > 0 if value.name == "log" else abs(argument) <= MAX_EXPONENT
    require(in_range, "the argument is out of range")
    below, above = enclosure(value.name, argument)
    require(low <= below and above <= high, "the bounds are not confirmed")
    return ((low <= Real(value)) & (Real(value) <= high)).node


RULE = Rule("numerical bounds", "numerically", formula)
