"""Merge and reduce, and what a strong coreset gives for k centers."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import in_range
from coreset_theory import Formula, Instance, Points, Real, claim, implies, mix, pair, strong, weak


@claim(k=2, power=2)
def mr_compose(P: Points, Q: Points, R: Points, a: Real, b: Real) -> Formula:
    """Multiply the two sandwiches."""
    given = in_range(a) & in_range(b) & strong(pair(P, Q), a) & strong(pair(Q, R), b)
    return implies(given, strong(pair(P, R), a + b + a * b))


@claim
def mr_errors_add(P: Points, Q: Points, R: Points, a: Real, b: Real) -> Formula:
    """A rare point's weight can grow by (1+a)(1+b)."""
    given = in_range(a) & in_range(b) & strong(pair(P, Q), a) & strong(pair(Q, R), b)
    return implies(given, strong(pair(P, R), a + b))


@claim
def mr_three_levels(P: Points, Q: Points, R: Points, S: Points, eps: Real) -> Formula:
    """(1+ε/6)³ ≤ 1+ε."""
    given = (
        in_range(eps)
        & strong(pair(P, Q), eps / 6)
        & strong(pair(Q, R), eps / 6)
        & strong(pair(R, S), eps / 6)
    )
    return implies(given, strong(pair(P, S), eps))


@claim
def mr_three_levels_third(P: Points, Q: Points, R: Points, S: Points, eps: Real) -> Formula:
    """(1+ε/3)³ > 1+ε, on two points."""
    given = (
        in_range(eps)
        & strong(pair(P, Q), eps / 3)
        & strong(pair(Q, R), eps / 3)
        & strong(pair(R, S), eps / 3)
    )
    return implies(given, strong(pair(P, S), eps))


@claim(k=3, power=2)
def mr_tree_node(i: Instance, j: Instance, R: Points, eps: Real, t: Real) -> Formula:
    """Merge keeps ε, reduce gives 2ε+ε² ≤ 3ε."""
    given = in_range(eps) & strong(i, eps) & strong(j, eps) & strong(pair(mix(i.Q, j.Q, t), R), eps)
    return implies(given, strong(pair(mix(i.P, j.P, t), R), 3 * eps))


@claim
def mr_subtract(i: Instance, j: Instance, eps: Real, t: Real) -> Formula:
    """Deletions; a light part may be arbitrarily wrong."""
    given = (
        in_range(eps, Fraction(1, 10))
        & (0 < t)
        & (t < 1)
        & strong(i, eps)
        & strong(pair(mix(i.P, j.P, t), mix(i.Q, j.Q, t)), eps)
    )
    return implies(given, strong(j, 5 * eps))


@claim(k=3)
def kmedian3_strong_weak_2e(i: Instance, eps: Real) -> Formula:
    """The loss is (1+ε)/(1-ε) > 1+2ε; two near points and two far ones."""
    return implies(in_range(eps, Fraction(1, 2)) & strong(i, eps), weak(i, 0, 2 * eps))


@claim(k=4)
def kmedian4_any_subset_weak(i: Instance) -> Formula:
    """5 points, Q = one of them; Q's optimum may ignore the rest."""
    return implies(i.opt_p > 0, weak(i, 0, 1))


@claim(k=2, space="l2", power=2)
def kmeans_strong_weak_2e(i: Instance, eps: Real) -> Formula:
    """The loss is (1+ε)/(1-ε) > 1+2ε; reweight three collinear points near a tie."""
    return implies(in_range(eps, Fraction(1, 2)) & strong(i, eps), weak(i, 0, 2 * eps))


TRUE = [mr_compose, mr_three_levels, mr_tree_node]
FALSE = [
    mr_errors_add,
    mr_three_levels_third,
    mr_subtract,
    kmedian3_strong_weak_2e,
    kmedian4_any_subset_weak,
    kmeans_strong_weak_2e,
]
