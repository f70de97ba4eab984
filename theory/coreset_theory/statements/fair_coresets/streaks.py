"""Random instances in ℝᵈ with enough points near one ray for batches to merge them."""

import random
from fractions import Fraction

from coreset_theory import Draws
from coreset_theory.fair import FairSet, classes, fair_set, keeps_cost, quotas_of
from coreset_theory.fair.constraints import Quotas
from coreset_theory.fair.cost import squared_distance
from coreset_theory.fair.groups import Point, as_rows
from coreset_theory.fair.rays import net, ray_coreset
from coreset_theory.statements.fair_coresets.merged_lines import require_merging
from coreset_theory.statements.fair_coresets.sizes import most_batches

K = 2
Trials = list[tuple[Quotas, list[Point]]]


def _draw(rng: random.Random) -> tuple[FairSet, Fraction, Trials]:
    """At ε = 1 a cost of 0 would pass, so ε stays below it.

    The first trial has a center in the middle of each streak. The cost is near OPT there, so the
    error that is allowed is least.
    """
    d, eps = rng.choice([(2, Fraction(1, 4)), (2, Fraction(1, 2)), (3, Fraction(3, 4))])
    streaks = [_streak(rng, d) for _ in range(K)]
    places = [place for streak in streaks for place in streak for _ in range(3)]
    groups = range(rng.randint(1, 2))
    X = fair_set(
        [[x + rng.randint(-3, 3) for x in place] for _ in groups for place in places],
        [group for group in groups for _ in places],
    )
    middles = list(as_rows([streak[len(streak) // 2] for streak in streaks], "centers"))
    trials = [_nearest(X, middles)]
    for _ in range(5):
        trials += [_nearest(X, rng.sample(X.points, K)), _at_random(X, rng)]
    return X, eps, trials


def _streak(rng: random.Random, d: int) -> list[list[int]]:
    """Seven places on a line, whose middle one is both their median and their mean."""
    start = [rng.randint(-(10**7), 10**7) for _ in range(d)]
    step = [rng.choice((-1, 1)) * rng.randint(10_000, 30_000) for _ in range(d)]
    offsets = rng.sample(range(1, 6), 3)
    times = sorted([0, *offsets, *(-t for t in offsets)])
    return [[a + t * b for a, b in zip(start, step, strict=True)] for t in times]


def _nearest(X: FairSet, C: list[Point]) -> tuple[Quotas, list[Point]]:
    labels = [min((squared_distance(p, c), i) for i, c in enumerate(C))[1] for p in X.points]
    return quotas_of(X, labels, K), C


def _at_random(X: FairSet, rng: random.Random) -> tuple[Quotas, list[Point]]:
    labels = rng.choices(range(K), [rng.randint(1, 9) for _ in range(K)], k=len(X))
    return quotas_of(X, labels, K), rng.sample(X.points, K)


STREAKS = Draws(
    "1 or 2 disjoint groups of 42 points in ℝ² or ℝ³, in clumps along two streaks so that batches "
    "merge points; k = 2; ε = 1/4, 1/2 or 3/4; centers in the middle of the streaks, and 10 random "
    "choices of centers and constraint",
    _draw,
    trials=5,
)


def ray_theorem(X: FairSet, eps: Fraction, trials: Trials, z: int) -> bool:
    """Whether the coreset has the promised size, and is within ε in each trial."""
    S = ray_coreset(X, K, eps, z)
    if not all(keeps_cost(X, S, eps, F, C, z) for F, C in trials):
        return False
    require_merging(fair_set(dict.fromkeys(X.points)), S)
    lines = len(classes(X)) * K * len(net(len(X.points[0]), eps))
    return len(S) <= lines * z * most_batches(K, eps, z)
