"""For all, and there exists."""

from __future__ import annotations

import inspect
from collections.abc import Callable

from coreset_theory.errors import InputError
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Formula, Truth, describe, statement
from coreset_theory.logic.geometry import (
    Center,
    Centers,
    Points,
    Threshold,
    named_apart,
    region,
    serials,
    small,
)


def forall(
    body: Callable[..., Truth], among: Centers | Points | None = None, k: int | None = None
) -> Formula:
    """`body` holds for all centers of at most k points, one for each of its arguments."""
    return _quantify(True, body, () if among is None else (region(among),), k)


def exists(
    body: Callable[..., Truth], among: Centers | Points | None = None, k: int | None = None
) -> Formula:
    """`body` holds for some centers, one for each of its arguments."""
    return _quantify(False, body, () if among is None else (region(among),), k)


def forall_thresholds(body: Callable[[Threshold], Truth]) -> Formula:
    """`body` holds for every threshold function x[i] <= r of ℓ1."""
    variable = tree.Variable("τ", next(serials), threshold=True)
    return Formula(tree.Quantifier(True, variable, (), statement(body(Threshold(variable)))))


def confinement(variable: tree.Node, body: tree.Node) -> tree.Among:
    """The regions of the restricted instances to which `body` gives this center."""
    uses = (node for node in tree.walk(body) if isinstance(node, tree.Cost | tree.Distance))
    return tuple(dict.fromkeys(r for use in uses if variable in use.children for r in use.among))


def _quantify(
    universal: bool, body: Callable[..., Truth], among: tree.Among, k: int | None
) -> Formula:
    if not callable(body):
        raise InputError(
            f"a quantifier takes a function of centers, but got {describe(body)}; "
            "write forall(lambda x: ...)"
        )
    parameters = inspect.signature(body).parameters.values()
    variables = [
        tree.Variable(p.name, next(serials), k=small("k", k))
        for p in parameters
        if p.default is p.empty
    ]
    node = statement(body(*map(Center, variables)))
    for written in reversed(variables):
        variable = named_apart(written, node)
        node = tree.substitute(node, {written: variable}) if variable != written else node
        regions = tuple(dict.fromkeys(among + confinement(variable, node)))
        node = tree.Quantifier(universal, variable, regions, node)
    return Formula(node)
