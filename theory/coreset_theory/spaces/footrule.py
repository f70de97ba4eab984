"""Rankings under Spearman's footrule. A ranking lists the items 0…d−1 from best to worst."""

from collections.abc import Sequence

from coreset_theory.spaces import Space, by_embedding
from coreset_theory.spaces.kendall import rankings, spelling


def distance(x: Sequence[int], y: Sequence[int]) -> int:
    """How many places the items move in all, from one ranking to the other."""
    return sum(abs(place - y.index(item)) for place, item in enumerate(x))


def embedding(x: Sequence[int], d: int) -> tuple[int, ...]:
    """The place of each item. The list of items itself would not do."""
    return tuple(x.index(item) for item in range(d))


SPACE = Space(
    "footrule",
    "rankings under Spearman's footrule",
    distance,
    rankings,
    (2, 3, 4),
    embedding,
    spelling,
    properties=by_embedding("the place of each item is a coordinate"),
)
