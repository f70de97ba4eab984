"""What the search needs to know of a formula before it starts."""

from __future__ import annotations

import functools
from typing import NamedTuple

from coreset_checks.engines.climbing.samples import MAX_DRAWS
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree
from coreset_theory.logic.domains import partial_operations
from coreset_theory.logic.geometry import size_of

_READABLE = (
    tree.Allowed, tree.Arithmetic, tree.Average, tree.Comparison, tree.Connective, tree.Constant,
    tree.Cost, tree.Defined, tree.Distance, tree.Expectation, tree.Function, tree.Label,
    tree.Literally, tree.Mass, tree.MeanDistance, tree.Median, tree.Member, tree.Mixture, tree.Opt,
    tree.Pair, tree.Parameter, tree.Quantifier, tree.Set, tree.Share, tree.Support, tree.Variable,
    tree.Wasserstein, tree.Whole, tree.Within,
)  # fmt: skip


class Objective(NamedTuple):
    """A set, and the k and power of an optimum on it."""

    points: tree.Node
    k: int
    power: int


def check_readable(conjecture: Conjecture) -> None:
    """Raise `Unreadable` unless the margin reads every term."""
    for node in tree.walk(conjecture.matrix):
        if not isinstance(node, _READABLE):
            raise Unreadable(f"a term of the kind {type(node).__name__}")
        match node:
            case tree.Expectation(size=tree.Constant(draws)) if draws > MAX_DRAWS:
                raise Unreadable(f"an expectation over more than {MAX_DRAWS} draws")
    if conjecture.matrix.is_drawn and tree.find(tree.Mass, conjecture.matrix):
        raise Unreadable("the mass of a sample outside an expectation")


@functools.lru_cache(maxsize=64)
def objectives(root: tree.Node, k: int, power: int) -> tuple[Objective, ...]:
    """Those whose optimum a formula uses, or that it asks of a center at a power of its own."""
    found = []
    for node in tree.walk(root):
        if isinstance(node, tree.Opt | tree.Median) and not node.among:
            found.append(Objective(node.points, node.k or k, node.power or power))
        elif isinstance(node, tree.Cost) and node.power and isinstance(node.center, tree.Variable):
            found.append(Objective(node.points, size_of(node.center, k), node.power))
    return tuple(dict.fromkeys(found))


def largest_k(conjecture: Conjecture) -> int:
    """The most points that any center of the claim has."""
    nodes = tree.walk(conjecture.matrix)
    sized = (n for n in nodes if isinstance(n, tree.Variable | tree.Median | tree.Opt))
    return max((node.k or conjecture.k for node in sized), default=conjecture.k)


def drawn_medians(expectation: tree.Expectation) -> list[tree.Median]:
    """The medians that each sample chooses anew."""
    return [c for c in expectation.body.free if isinstance(c, tree.Median) and c.is_drawn]


def is_delicate(conjecture: Conjecture) -> bool:
    """Whether floats can be far out, so that only a replayed violation is worth a report.

    They can at a jump, at a sample's tie, where an average is least at a center that no pool has,
    and where a root, a logarithm or a quotient in an average magnifies the error of a median.
    """
    matrix = conjecture.matrix
    functions, averages = tree.find(tree.Function, matrix), tree.find(tree.Average, matrix)
    roaming = {q.variable for q in tree.find(tree.Quantifier, matrix) if not q.among}
    steep = [*functions, *(node for mean in averages for node in partial_operations(mean))]
    return (
        any(function.name == "ceil" for function in functions)
        or bool(tree.find(tree.Expectation, matrix))
        or any(roaming.intersection(mean.free) for mean in averages)
        or any(isinstance(center, tree.Median) for node in steep for center in node.free)
    )
