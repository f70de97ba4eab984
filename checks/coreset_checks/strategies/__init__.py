"""Hypothesis strategies for your own tests of coresets. All numbers are whole, and so exact."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TypeVar

from hypothesis import strategies as st

from coreset_checks.strategies.fair import fair_constraints, fair_instances, fair_sets
from coreset_theory import InputError, Instance, finite_pair, l1_pair

__all__ = [
    "fair_constraints", "fair_instances", "fair_sets", "finite_metrics", "instances",
    "multiplicities", "point_sets", "rankings", "samples",
]  # fmt: skip

Point = tuple[int, ...]
Item = TypeVar("Item")

_COORDINATES = st.integers(0, 3) | st.integers(-20, 20) | st.sampled_from([100, -1000, 10**6])


@st.composite
def point_sets(draw: st.DrawFn, max_size: int = 5, max_dimension: int = 2) -> list[Point]:
    """Points of ℝᵈ, often with ties, repeats and far outliers."""
    point = st.tuples(*[_COORDINATES] * draw(st.integers(1, max_dimension)))
    return draw(st.lists(point, min_size=1, max_size=max_size))


def samples(P: Sequence[Item], max_size: int = 5) -> st.SearchStrategy[list[Item]]:
    """Points of P, with repeats. Hypothesis picks them, so they are adversarial, not uniform."""
    return st.lists(st.sampled_from(P), min_size=1, max_size=max_size)


@st.composite
def finite_metrics(
    draw: st.DrawFn, min_size: int = 1, max_size: int = 5, max_distance: int = 20
) -> list[list[int]]:
    """Distance matrices: the shortest paths of a weighted complete graph."""
    sites = range(draw(st.integers(min_size, max_size)))
    d = [[0 for _ in sites] for _ in sites]
    for a, b in itertools.combinations(sites, 2):
        d[a][b] = d[b][a] = draw(st.integers(1, max_distance))
    for via, a, b in itertools.product(sites, repeat=3):
        d[a][b] = min(d[a][b], d[a][via] + d[via][b])
    return d


def multiplicities(size: int) -> st.SearchStrategy[list[int]]:
    """A count for each of `size` points, not all zero, and sometimes very uneven."""
    count = st.integers(0, 4) | st.sampled_from([10, 11, 100, 1000])
    return st.lists(count, min_size=size, max_size=size).filter(any)


@st.composite
def rankings(draw: st.DrawFn, max_items: int = 5, max_voters: int = 6) -> list[list[int]]:
    """Profiles: each row lists the items 0…d−1 from best to worst."""
    ranking = st.permutations(range(draw(st.integers(1, max_items))))
    return draw(st.lists(ranking, min_size=1, max_size=max_voters))


@st.composite
def instances(draw: st.DrawFn, space: str = "l1", max_size: int = 5) -> Instance:
    """P, and Q drawn from it, in "l1" or in "any" finite metric. Decide formulas with `holds`."""
    if space == "l1":
        P = draw(point_sets(max_size))
        return l1_pair(P, draw(samples(P, max_size)))
    if space != "any":
        raise InputError(f'space must be "l1" or "any", not {space!r}')
    distances = draw(finite_metrics(max_size=max_size))
    counts = draw(multiplicities(len(distances)))
    drawn = draw(samples([a for a, count in enumerate(counts) if count], max_size))
    return finite_pair(distances, counts, [drawn.count(a) for a in range(len(counts))])
