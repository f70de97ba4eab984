"""Moving points, fixed dimensions, mixed objectives, and logarithms."""

from coreset_theory import (
    Center,
    Count,
    Formula,
    Instance,
    Points,
    Real,
    approximation,
    ceil,
    claim,
    dist,
    exists,
    exp,
    forall,
    implies,
    log,
    maximum,
    minimum,
    mix,
    pair,
    strong,
    wasserstein,
)


@claim(k=2)
def movement(P: Points, Q: Points, C: Center) -> Formula:
    """The distance to C is 1-Lipschitz."""
    return abs(P.cost(C) - Q.cost(C)) <= wasserstein(P, Q)


@claim(space="l2", k=2, power=2)
def movement_means(P: Points, Q: Points, eps: Real) -> Formula:
    """The roots of the costs differ by at most ε/3 of P's."""
    given = (eps > 0) & (eps <= 1) & (wasserstein(P, Q, power=2) <= eps**2 * P.opt / 9)
    return implies(given, strong(pair(P, Q), eps))


@claim(space="l2", k=2, power=2)
def movement_means_linear(P: Points, Q: Points, eps: Real) -> Formula:
    """A shift by √(ε·opt) changes some cost by about √ε of it."""
    given = (eps > 0) & (eps <= 1) & (wasserstein(P, Q, power=2) <= eps * P.opt)
    return implies(given, strong(pair(P, Q), 4 * eps))


def diameter_at_most(P: Points, D: Real) -> Formula:
    """No two points are further apart."""
    return forall(lambda p, q: dist(p, q) <= D, among=P)


@claim(space="l1", dimension=1)
def kolmogorov_on_the_line(i: Instance, x: Center, eps: Real, D: Real) -> Formula:
    """Integrate the gap between the distribution functions over P's range."""
    given = approximation(i, eps) & diameter_at_most(i.P, D)
    return implies(given, abs(i.cost_p(x) - i.cost_q(x)) <= eps * D)


def radius_is_half(P: Points, D: Real) -> Formula:
    """A set of diameter D lies in a ball of radius D/2."""
    covered = exists(lambda c: forall(lambda p: dist(p, c) <= D / 2, among=P))
    return implies(diameter_at_most(P, D), covered)


@claim(space="l1", dimension=2)
def radius_in_the_plane(P: Points, D: Real) -> Formula:
    """The plane in ℓ1 is the plane in ℓ∞, turned."""
    return radius_is_half(P, D)


@claim(space="l1", dimension=3)
def radius_in_space(P: Points, D: Real) -> Formula:
    """The even corners of a cube have diameter 2 and radius 3/2."""
    return radius_is_half(P, D)


@claim(space="l2", power=2)
def one_point_with_offset(P: Points) -> Formula:
    """The mean, with the offset opt."""
    return exists(lambda c: forall(lambda x: P.cost(x) == dist(c, x) ** 2 + P.opt))


@claim(k=2)
def fewer_centers(i: Instance, eps: Real) -> Formula:
    """One point is a center of at most two."""
    for_one = forall(lambda x: abs(i.cost_q(x) - i.cost_p(x)) <= eps * i.cost_p(x), k=1)
    return implies(strong(i, eps), for_one) & (i.opt_p <= i.P.cost(i.P.optimum(k=1)))


@claim(space="l2", k=2, power=2)
def mean_with_offset(P: Points, C: Center, eps: Real) -> Formula:
    """The means of C's clusters are near the mean, so the error is below ε/4."""
    mean = P.optimum(k=1)
    given = (eps > 0) & (eps <= 1) & (P.cost(mean) <= (1 + eps**2 / 32) * P.opt)
    return implies(given, abs(dist(mean, C) ** 2 + P.cost(mean) - P.cost(C)) <= eps * P.cost(C))


@claim(space="l2")
def mean_as_median(P: Points) -> Formula:
    """The mean is within opt of the median, by Jensen."""
    return P.cost(P.optimum(power=2)) <= 2 * P.opt


@claim
def strong_for_squares(i: Instance, x: Center, eps: Real) -> Formula:
    """A rare far point carries the squared cost."""
    on_p, on_q = i.P.cost(x, power=2), i.Q.cost(x, power=2)
    return implies((eps > 0) & strong(i, eps), abs(on_q - on_p) <= 4 * eps * on_p)


@claim
def triangle_for_real_powers(a: Real, b: Real, eps: Real, z: Real) -> Formula:
    """Convexity of the z-th power, with weights 1/(1 + ε) and ε/(1 + ε)."""
    first = exp((z - 1) * log(1 + eps) + z * log(a))
    second = exp((z - 1) * log(1 + 1 / eps) + z * log(b))
    given = (a > 0) & (b > 0) & (eps > 0) & (z >= 1)
    return implies(given, exp(z * log(a + b)) <= first + second)


@claim
def merge_and_reduce_levels(eps: Real, L: Count) -> Formula:
    """(1 + ε/2L)^L ≤ exp(ε/2) ≤ 1 + ε."""
    return implies((eps > 0) & (eps <= 1), exp(L * log(1 + eps / (2 * L))) <= 1 + eps)


@claim
def hoeffding_size(eps: Real, delta: Real, m: Count) -> Formula:
    """Take logarithms."""
    given = (eps > 0) & (delta > 0) & (m >= log(2 / delta) / (2 * eps**2))
    return implies(given, 2 * exp(-2 * m * eps**2) <= delta)


@claim
def farthest_first(P: Points, a: Center, b: Center, r: Real) -> Formula:
    """For k = 2: two of a, b and p share a ball of radius r."""
    farthest = forall(lambda p: dist(p, a) <= dist(b, a), among=P)
    coverable = exists(lambda C: forall(lambda p: dist(p, C) <= r, among=P), k=2)
    given = P.support.contains(a) & P.support.contains(b) & farthest & coverable
    return implies(given, forall(lambda p: minimum(dist(p, a), dist(p, b)) <= 2 * r, among=P))


@claim
def rings(P: Points) -> Formula:
    """The radius of p's ring is at most opt + 2d(p,μ)."""

    def radius(p: Center) -> Real:
        ring = ceil(log(maximum(dist(p, P.median) / P.opt, 1)) / log(2))
        doubled: Real = exp(ring * log(2))
        return doubled * P.opt

    return implies(P.opt > 0, P.average(radius) <= 3 * P.opt)


@claim(space="l2")
def cost_is_convex(P: Points, x: Center, y: Center, z: Center) -> Formula:
    """In ℓ2 only (x + y)/2 is halfway, and a norm is convex."""
    halfway = (2 * dist(x, z) == dist(x, y)) & (2 * dist(z, y) == dist(x, y))
    return implies(halfway, P.cost(z) <= (P.cost(x) + P.cost(y)) / 2)


@claim(space="l2", power=2)
def mean_of_a_mix(A: Points, B: Points, t: Real) -> Formula:
    """The mean is linear, and these two distances fix a point of the segment."""
    mean, apart = mix(A, B, t).median, dist(A.median, B.median)
    return (dist(mean, A.median) == (1 - t) * apart) & (dist(mean, B.median) == t * apart)


TRUE = (
    movement,
    movement_means,
    kolmogorov_on_the_line,
    radius_in_the_plane,
    one_point_with_offset,
    fewer_centers,
    mean_with_offset,
    mean_as_median,
    triangle_for_real_powers,
    merge_and_reduce_levels,
    hoeffding_size,
    farthest_first,
    rings,
    cost_is_convex,
    mean_of_a_mix,
)
FALSE = (
    movement_means_linear,
    radius_in_space,
    strong_for_squares,
)
