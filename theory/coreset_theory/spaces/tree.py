"""The vertices of a tree, with the length of the path between them as distance.

`Tree` is any tree. A claim about this space is tried on one family of them: binary trees, in which
the edge above vertex v has length v.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from coreset_theory.spaces import Property, Space, by_embedding


@dataclass(frozen=True)
class Tree:
    """Vertex 0 is the root. Vertex v > 0 hangs from `parents[v - 1]` < v, at `lengths[v - 1]`."""

    parents: Sequence[int]
    lengths: Sequence[Fraction | int]

    def distance(self, u: int, v: int) -> Fraction:
        """The length of the path from u to v."""
        length = Fraction(0)
        while u != v:
            u, v = sorted((u, v))  # the later vertex cannot be an ancestor of the other
            length, v = length + self.lengths[v - 1], self.parents[v - 1]
        return length

    def embedding(self, v: int) -> tuple[Fraction | int, ...]:
        """One coordinate for each edge, which is its length if it lies between v and the root."""
        coordinates: list[Fraction | int] = [0] * len(self.parents)
        while v:
            coordinates[v - 1], v = self.lengths[v - 1], self.parents[v - 1]
        return tuple(coordinates)


def binary(size: int) -> Tree:
    """The binary tree of this many vertices, filled level by level."""
    return Tree([(v - 1) // 2 for v in range(1, size)], range(1, size))


SPACE = Space(
    "tree",
    "binary trees in which the edge above vertex v has length v",
    lambda u, v: binary(max(u, v) + 1).distance(u, v),
    range,
    (2, 4, 7, 10),
    lambda v, size: binary(size).embedding(v),
    properties=by_embedding("each edge is a coordinate")
    | {Property.MEDIAN_SPACE: "the paths between three vertices meet at a vertex"},
)
