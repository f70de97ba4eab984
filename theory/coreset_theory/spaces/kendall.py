"""Rankings under the Kendall-tau distance. A ranking lists the items 0…d−1 from best to worst."""

import itertools
import re
from collections.abc import Sequence
from string import ascii_lowercase

from coreset_theory.spaces import Space, by_embedding


def rankings(d: int) -> list[tuple[int, ...]]:
    """Every ranking of d items."""
    return list(itertools.permutations(range(d)))


def distance(x: Sequence[int], y: Sequence[int]) -> int:
    """The number of pairs of items that the two rankings order differently."""
    return sum(y.index(better) > y.index(worse) for better, worse in itertools.combinations(x, 2))


def embedding(x: Sequence[int], d: int) -> tuple[int, ...]:
    """Kemeny's map: one coordinate for each pair a < b, which is 1 where a is ranked above b."""
    return tuple(int(x.index(a) < x.index(b)) for a, b in itertools.combinations(range(d), 2))


def spelling(label: str) -> str:
    """The ranking (1, 0, 2) as b>a>c."""
    return ">".join(ascii_lowercase[int(item)] for item in re.findall(r"\d+", label))


SPACE = Space(
    "kendall",
    "rankings under Kendall-tau distance",
    distance,
    rankings,
    (2, 3, 4),
    embedding,
    spelling,
    properties=by_embedding("each pair of items is a coordinate"),
)
