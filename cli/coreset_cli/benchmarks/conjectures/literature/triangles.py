"""The triangle inequality for powers of distances, and the cost of moving points."""

from coreset_cli.benchmarks.conjectures.literature.notions import covered, in_range
from coreset_theory import Center, Formula, Points, Real, claim, dist, implies, mix


@claim(power=2)
def gti_z2(P: Points, x: Center, y: Center, eps: Real) -> Formula:
    """2ab ≤ ε a² + b²/ε, averaged."""
    return implies(eps > 0, P.cost(x) <= (1 + eps) * P.cost(y) + (1 + 1 / eps) * dist(x, y) ** 2)


@claim(power=2)
def gti_z2_wrong(P: Points, x: Center, y: Center, eps: Real) -> Formula:
    """Three collinear points with b = εa."""
    return implies(in_range(eps), P.cost(x) <= (1 + eps) * P.cost(y) + 1 / eps * dist(x, y) ** 2)


@claim(power=3)
def gti_z3(P: Points, x: Center, y: Center) -> Formula:
    """(a+b)³ ≤ 4a³+4b³ by convexity."""
    return P.cost(x) <= 4 * P.cost(y) + 4 * dist(x, y) ** 3


@claim(power=3)
def gti_z3_wrong(P: Points, x: Center, y: Center) -> Formula:
    """a = b gives 8 > 7.8."""
    return P.cost(x) <= 3.9 * P.cost(y) + 3.9 * dist(x, y) ** 3


@claim
def gti_z4_scalar(a: Real, b: Real, eps: Real) -> Formula:
    """Convexity of t⁴ with weights 1/(1+ε), ε/(1+ε)."""
    given = (a >= 0) & (b >= 0) & (eps > 0)
    return implies(given, (a + b) ** 4 <= (1 + eps) ** 3 * a**4 + (1 + 1 / eps) ** 3 * b**4)


@claim
def move_two_cells(A: Points, B: Points, a: Center, b: Center, x: Center, t: Real) -> Formula:
    """Snapping each cell to its representative changes the cost by the movement."""
    bound = t * A.cost(a) + (1 - t) * B.cost(b)
    return abs(mix(A, B, t).cost(x) - t * dist(a, x) - (1 - t) * dist(b, x)) <= bound


@claim(k=2)
def move_kmedian(P: Points, Q: Points, x: Center) -> Formula:
    """d(., C) is 1-Lipschitz; product coupling."""
    return abs(P.cost(x) - Q.cost(x)) <= P.mean_distance(Q)


@claim
def move_hausdorff(P: Points, Q: Points, x: Center, d: Real) -> Formula:
    """Same support, other weights."""
    return implies(covered(P, Q, d) & covered(Q, P, d), abs(P.cost(x) - Q.cost(x)) <= d)


@claim(power=2)
def move_squared(P: Points, c: Center, x: Center) -> Formula:
    """The cross term 2ab is missing."""
    return abs(P.cost(x) - dist(c, x) ** 2) <= P.cost(c)


TRUE = [gti_z2, gti_z3, gti_z4_scalar, move_two_cells, move_kmedian]
FALSE = [gti_z2_wrong, gti_z3_wrong, move_hausdorff, move_squared]
