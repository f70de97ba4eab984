"""The construction in ℝᵈ (A.3 and B.2): centers, a net of lines through each, and line coresets."""

import functools
import itertools
import operator
from collections import defaultdict
from fractions import Fraction

from coreset_theory.evaluation.simplex import whole
from coreset_theory.fair.cost import squared_distance, unit_costs
from coreset_theory.fair.groups import FairSet, Point, classes, fair_set, union
from coreset_theory.fair.line import line_coreset

Direction = tuple[int, ...]

# The paper's c. The best k data points cost at most 2·OPT; 3 leaves room for rounded roots.
APPROXIMATION = 3


@functools.cache
def net(d: int, eps: Fraction) -> list[Direction]:
    """Directions whose rays, taken both ways, meet the unit sphere in an ε/(3c)-net.

    They are the whole points on the faces of the cube [−m, m]ᵈ. Any ray meets the cube within
    √(d − 1)/2 of one, and shrinking the cube onto the unit sphere divides that by m or more.
    """
    radius = eps / (3 * APPROXIMATION)
    m = next(m for m in itertools.count(1) if (2 * m * radius) ** 2 >= d - 1)
    face = list(itertools.product(range(-m, m + 1), repeat=d - 1))
    return [(*rest[:axis], m, *rest[axis:]) for axis in range(d) for rest in face]


def ray_coreset(X: FairSet, k: int, eps: Fraction, z: int) -> FairSet:
    """The paper's ε-coreset for ε > 0, class by class. Exponential in both k and d."""
    return union(part for P in classes(X).values() for part in _line_coresets(P, k, eps, z))


def _line_coresets(P: FairSet, k: int, eps: Fraction, z: int) -> list[FairSet]:
    centers, directions = _best_data_points(P, k, z), net(len(P.points[0]), eps)
    lines: dict[tuple[Point, Direction], list[FairSet]] = defaultdict(list)
    for point, groups, weight in P.rows():
        center = min(centers, key=functools.partial(squared_distance, point))
        v, position = _project([a - b for a, b in zip(point, center, strict=True)], directions)
        lines[center, v].append(fair_set([position], [groups], [weight]))
    parts = []
    for (center, v), projected in lines.items():
        S = line_coreset(union(projected), k, eps, z)  # the same in any unit of length
        points = [[c + t * step for c, step in zip(center, v, strict=True)] for (t,) in S.points]
        parts.append(fair_set(points, S.groups, S.weights))
    return parts


def _best_data_points(P: FairSet, k: int, z: int) -> list[Point]:
    costs, _, _ = unit_costs(P.points, P.points, z)
    weights, _ = whole(P.weights)

    def total(chosen: tuple[int, ...]) -> int:
        nearest = map(min, zip(*(costs[c] for c in chosen), strict=True))
        return sum(map(operator.mul, weights, nearest))

    best = min(itertools.combinations(range(len(P)), min(k, len(P))), key=total)
    return [P.points[c] for c in best]


def _project(offset: list[Fraction], directions: list[Direction]) -> tuple[Direction, Fraction]:
    """The closest line, and the foot of the perpendicular as a multiple of its direction."""
    x, scale = whole(offset)
    closest, along, norm = directions[0], 0, 1
    for v in directions:
        dot, square = sum(map(operator.mul, x, v)), sum(map(operator.mul, v, v))
        if dot * dot * norm > along * along * square:
            closest, along, norm = v, dot, square
    return closest, Fraction(along, norm * scale)
