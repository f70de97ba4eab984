"""The vertices of a tree, with the length of the path between them as distance."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import LARGEST, SMALLEST, Array, as_numbers, column_names
from stable_coresets.metrics.finite import Finite, FiniteSpaceError, one_each
from stable_coresets.metrics.protocol import Costs, Points, row_blocks
from stable_coresets.metrics.vocabulary import Vocabulary


class TreeMetric(Finite):
    """Each edge is (u, v), of length 1, or (u, v, length). Vertices are any hashable labels."""

    name = "tree"
    negative_type = True
    centers_are = "vertices of the tree"

    def __init__(self, edges: Any) -> None:
        labels, lengths = _read_edges(edges)
        self.vertices = Vocabulary()
        u, v = self.vertices.encode(labels, "the tree").reshape(-1, 2).T
        self.d = len(self.vertices)
        self._require_tree(u, v)
        self._graph = sparse.csr_array((np.tile(lengths, 2), (np.r_[u, v], np.r_[v, u])))
        pattern = sparse.csr_array((np.ones(len(u)), (u, v)), (self.d, self.d))
        order, parents = csgraph.breadth_first_order(pattern, 0, directed=False)
        # Each vertex but the root comes after its parent, and `lengths` has the edge above it.
        self.order: list[int] = order[1:].tolist()
        self.parents: list[int] = parents.tolist()
        self.lengths = np.zeros(self.d)
        self.lengths[np.where(parents[u] == v, u, v)] = lengths

    def read(self, points: Any, label: str = "the data") -> Points:
        codes = []
        for row, vertex in enumerate(one_each(points, label)):
            try:
                codes.append(self.vertices.codes[vertex])
            except (KeyError, TypeError):
                cause = f"row {row} of {label} is {vertex!r:.40}, which is no vertex of the tree"
                raise InputError(cause) from None
        return np.array(codes)[:, None]

    def write(self, center: Points) -> Any:
        return self.vertices.decode(center[0])[0]

    def distances(self, points: Points, centers: Points) -> Array:
        if len(points) < len(centers):
            return self.distances(centers, points).T
        parts = row_blocks(len(centers), self.d)
        rows = (csgraph.dijkstra(self._graph, indices=centers[part, 0]) for part in parts)
        return np.concatenate([row[:, points[:, 0]] for row in rows]).T

    def exact_distances(self, points: Points, center: Points) -> list[Fraction]:
        costs = TreeCosts(self, center, None)
        return [costs.exact(point[None]) for point in points]

    def costs(self, points: Points, weights: Array | None = None) -> TreeCosts:
        return TreeCosts(self, points, weights)

    def embed(self, points: Points) -> Any:
        """A coordinate for the edge above each vertex: its length, if it is above the point."""
        rows, at, parents = np.arange(len(points)), points[:, 0], np.array(self.parents)
        steps = []
        while len(at):
            steps.append((rows, at))
            rows, at = rows[at != 0], parents[at[at != 0]]
        rows, at = np.concatenate(steps, axis=1)
        return sparse.csr_array((self.lengths[at], (rows, at)), (len(points), self.d))

    def _require_tree(self, u: Array, v: Array) -> None:
        parts = DisjointSet(range(self.d))
        for k, edge in enumerate(zip(u.tolist(), v.tolist(), strict=True)):
            if not parts.merge(*edge):
                a, b = self.vertices.decode(np.array(edge))
                raise FiniteSpaceError(
                    f"the tree has a cycle, closed by the edge ({a!r}, {b!r})", [k]
                )
        if parts.n_subsets > 1:
            other = next(w for w in range(self.d) if not parts.connected(0, w))
            a, b = self.vertices.decode(np.array([0, other]))
            raise InputError(f"the tree is not connected: no path joins {a!r} and {b!r}")


class TreeCosts(Costs):
    """Every vertex's cost, in integers, from one pass up the tree and one down."""

    def __init__(self, tree: TreeMetric, points: Points, weights: Array | None) -> None:
        super().__init__(tree, points, weights)
        below = [0] * tree.d
        masses = [1] * len(points) if weights is None else _integers(weights)[0]
        for vertex, mass in zip(points[:, 0].tolist(), masses, strict=True):
            below[vertex] += mass
        for vertex in reversed(tree.order):
            below[tree.parents[vertex]] += below[vertex]
        lengths, unit = _integers(tree.lengths)
        sums = [sum(a * b for a, b in zip(lengths, below, strict=True))] * tree.d
        for v in tree.order:
            sums[v] = sums[tree.parents[v]] + lengths[v] * (below[0] - 2 * below[v])
        self._sums, self._scale, self.work = sums, unit * below[0], 1
        self._costs = np.array([total / self._scale for total in sums])

    def __call__(self, centers: Points) -> Array:
        return np.asarray(self._costs[centers[:, 0]])

    def exact(self, center: Points) -> Fraction:
        return Fraction(self._sums[center[0, 0]], self._scale)


def _integers(values: Array) -> tuple[list[int], int]:
    """The floats as numerators over one denominator."""
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    unit = max(denominator for _, denominator in ratios)
    return [numerator * (unit // denominator) for numerator, denominator in ratios], unit


def _read_edges(edges: Any) -> tuple[list[Any], Array]:
    if (names := column_names(edges)) is not None:
        edges = zip(*(np.asarray(edges[name]).tolist() for name in names), strict=True)
    try:
        rows = [tuple(edge) for edge in (edges.tolist() if hasattr(edges, "tolist") else edges)]
    except TypeError as error:
        raise InputError("a tree is a list of edges (u, v) or (u, v, length)") from error
    if not rows:
        raise InputError("the tree has no edges")
    if wrong := [row for row in rows if len(row) not in (2, 3)]:
        raise InputError(f"the edge {wrong[0]!r:.60} is neither (u, v) nor (u, v, length)")
    lengths = as_numbers(
        [row[2] if len(row) == 3 else 1 for row in rows], "the list of the edges' lengths"
    )
    valid = (lengths == 0) | ((lengths >= SMALLEST) & (lengths <= LARGEST))
    valid &= lengths.astype(float) == lengths
    if not valid.all():
        k = int(valid.argmin())
        raise FiniteSpaceError(
            f"the edge {rows[k]!r:.60} needs a length of 0, "
            f"or a float from {SMALLEST} to {LARGEST}",
            [k],
        )
    return [vertex for row in rows for vertex in row[:2]], lengths.astype(float)
