"""The centroid lemma, and what follows from it."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import centroid_lemma, in_range
from coreset_theory import (
    Center,
    Formula,
    Instance,
    Points,
    Real,
    claim,
    dist,
    exists,
    implies,
    strong,
)


@claim(space="l2", power=2)
def centroid_l2(P: Points) -> Formula:
    """Bias-variance."""
    return centroid_lemma(P)


@claim(space="l1", power=2)
def centroid_l1(P: Points) -> Formula:
    """P = {(-1,0),(1,0)}, μ = 0, x = (0,1): 4 ≠ 1+1."""
    return centroid_lemma(P)


@claim(space="linf", power=2)
def centroid_linf(P: Points) -> Formula:
    """P = {(-1,0),(1,0)}, μ = 0, x = (0,1): 1 ≠ 1+1."""
    return centroid_lemma(P)


@claim(space="l2", power=2)
def pairwise_variance(P: Points) -> Formula:
    """Averaging the centroid lemma; some data point costs at least 2 opt."""
    return exists(lambda p: P.cost(p) >= 2 * P.opt, among=P)


@claim(space="l2", power=2)
def means_close(i: Instance, eps: Real) -> Formula:
    """cost_p(mean Q) ≤ (1+ε)/(1-ε) opt, then the centroid lemma."""
    given = in_range(eps, Fraction(1, 2)) & strong(i, eps)
    return implies(given, dist(i.Q.median, i.median) ** 2 <= 4 * eps * i.opt_p)


@claim(space="l2", power=2)
def means_close_using_lemma(i: Instance, eps: Real) -> Formula:
    """The same, with the centroid lemma pasted in as a hypothesis."""
    given = centroid_lemma(i.P) & in_range(eps, Fraction(1, 2)) & strong(i, eps)
    return implies(given, dist(i.Q.median, i.median) ** 2 <= 4 * eps * i.opt_p)


@claim(space="l2", power=2)
def mean_unique(P: Points, x: Center) -> Formula:
    """Strict convexity."""
    return implies(P.cost(x) <= P.opt, x == P.median)


@claim(space="l1", power=2)
def mean_unique_l1(P: Points, x: Center) -> Formula:
    """P = {(0,0),(1,1)}: (0,1) and (1,0) are both optimal."""
    return implies(P.cost(x) <= P.opt, x == P.median)


TRUE = [centroid_l2, pairwise_variance, means_close, means_close_using_lemma, mean_unique]
FALSE = [centroid_l1, centroid_linf, mean_unique_l1]
