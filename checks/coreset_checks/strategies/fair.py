"""Hypothesis strategies for conjectures about fair coresets."""

from __future__ import annotations

from typing import NamedTuple

from hypothesis import strategies as st

from coreset_theory import InputError
from coreset_theory.fair import FairSet, fair_set, quotas_of
from coreset_theory.fair.constraints import Quotas

_POSITIONS = st.integers(0, 4) | st.integers(-30, 30) | st.integers(1000, 1003)


class FairInstance(NamedTuple):
    """Points in groups, a constraint that they can meet, and its centers."""

    X: FairSet
    F: Quotas
    C: list[tuple[int, ...]]


@st.composite
def fair_sets(
    draw: st.DrawFn, max_size: int = 6, dimension: int = 1, groups: int = 2, overlap: bool = True
) -> FairSet:
    """Points of weight 1, often in tight clumps, each in one or more of the groups."""
    if min(max_size, dimension, groups) < 1:
        raise InputError("max_size, dimension and groups must each be at least 1")
    member = st.frozensets(st.integers(0, groups - 1), min_size=1, max_size=None if overlap else 1)
    row = st.tuples(st.tuples(*[_POSITIONS] * dimension), member)
    return fair_set(*zip(*draw(st.lists(row, min_size=1, max_size=max_size)), strict=True))


@st.composite
def fair_constraints(draw: st.DrawFn, X: FairSet, k: int = 2) -> Quotas:
    """Constraints that some assignment of whole points of X meets."""
    if k < 1:
        raise InputError(f"k must be at least 1, but is {k}")
    return quotas_of(X, draw(st.tuples(*[st.integers(0, k - 1)] * len(X))), k)


@st.composite
def fair_instances(
    draw: st.DrawFn, sets: st.SearchStrategy[FairSet] | None = None, k: int = 2
) -> FairInstance:
    """(X, F, C), with X from `sets`, or else from `fair_sets()`, and k distinct centers."""
    X = draw(fair_sets() if sets is None else sets)
    F, center = draw(fair_constraints(X, k)), st.tuples(*[_POSITIONS] * len(X.points[0]))
    return FairInstance(X, F, draw(st.lists(center, min_size=k, max_size=k, unique=True)))
