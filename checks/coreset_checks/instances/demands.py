"""What a conjecture's terms ask of the instances that are tried, and of a solver."""

from __future__ import annotations

import functools

from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree


def largest_k(conjecture: Conjecture) -> int:
    """The most points that a center of any term has."""
    return max(conjecture.k, _largest_own_k(conjecture.matrix))


@functools.lru_cache(maxsize=16)
def _largest_own_k(formula: tree.Node) -> int:
    kinds = tree.Variable | tree.Median | tree.Opt
    return max((n.k or 1 for n in tree.walk(formula) if isinstance(n, kinds)), default=1)


def powers(conjecture: Conjecture) -> list[int]:
    """The claim's power, and each other that a term has."""
    kinds = tree.Cost | tree.Median | tree.Opt | tree.MeanDistance | tree.Wasserstein
    own = (node.power for node in tree.walk(conjecture.matrix) if isinstance(node, kinds))
    return sorted({conjecture.power, *filter(None, own)})


def counts(conjecture: Conjecture) -> list[str]:
    """The parameters that are whole numbers."""
    wholes = (a.term for a in conjecture.assumptions if isinstance(a, tree.Whole))
    return [whole.name for whole in wholes if isinstance(whole, tree.Parameter)]


def has_expectation(conjecture: Conjecture) -> bool:
    """Whether judging an instance means listing its samples."""
    return bool(tree.find(tree.Expectation, conjecture.matrix))


def is_relaxed(conjecture: Conjecture) -> bool:
    """Whether a query only bounds some of its terms, so that a model may mean nothing."""
    return any(f.name != "sqrt" for f in tree.find(tree.Function, conjecture.matrix))


def listed_sizes(conjecture: Conjecture) -> tuple[int, ...]:
    """The sizes of a listed space that the claim speaks of, and that can be listed."""
    space, size = conjecture.space, conjecture.dimension
    if size is None:
        return space.sizes
    if size > max(space.sizes):
        raise Unreadable(f"{space.description} of size {size}, which are too many to list")
    return (size,)


def has_room(conjecture: Conjecture, axes: int) -> bool:
    """Whether points with this many coordinates fit in the claim's dimension."""
    return conjecture.dimension is None or axes <= conjecture.dimension
