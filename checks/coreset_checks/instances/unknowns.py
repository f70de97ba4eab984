"""A world whose values may be unknowns, so that a formula's truth in it is a solver's query."""

from __future__ import annotations

from typing import Any, cast

from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, Value, term


def unknown(name: str) -> Real:
    return Real(tree.Parameter(name))


class QueryWorld(FiniteWorld):
    """It leaves a function that it cannot work out for `query_of` to bound."""

    writes_a_query = True

    def unknown_function(self, name: str, argument: Value) -> Value:
        return Real(tree.Function(cast(Any, name), term(argument)))
