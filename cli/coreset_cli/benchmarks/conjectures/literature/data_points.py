"""How good the best center among the data is."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.literature.notions import centroid_lemma, data_point_within
from coreset_theory import Formula, Points, claim, implies


@claim
def datapoint_2(P: Points) -> Formula:
    """The point nearest the median."""
    return data_point_within(P, 2)


@claim
def datapoint_3_2(P: Points) -> Formula:
    """The 5 leaves of a star give 8/5."""
    return data_point_within(P, Fraction(3, 2))


@claim(space="l1")
def datapoint_l1_4_3(P: Points) -> Formula:
    """The 4 points (±1,0),(0,±1) give 3/2."""
    return data_point_within(P, Fraction(4, 3))


@claim(space="l2")
def datapoint_l2_optimal(P: Points) -> Formula:
    """(±3,0),(0,±4) give 8/7; or any acute triangle."""
    return data_point_within(P, 1)


@claim(space="l2", power=2)
def datapoint_means_2(P: Points) -> Formula:
    """Centroid lemma; some point has d² ≤ opt."""
    return data_point_within(P, 2)


@claim(power=2)
def datapoint_metric_means_4(P: Points) -> Formula:
    """Relaxed triangle inequality at the point nearest the center."""
    return data_point_within(P, 4)


@claim(power=2)
def datapoint_metric_means_3(P: Points) -> Formula:
    """The 5 leaves of a star give 16/5."""
    return data_point_within(P, 3)


@claim(k=2)
def datapoint_kmedian_2(P: Points) -> Formula:
    """Move each center to its nearest data point."""
    return data_point_within(P, 2)


@claim(k=3)
def datapoint_kmedian_optimal(P: Points) -> Formula:
    """A 3-leaf star and two far points give 4/3."""
    return data_point_within(P, 1)


@claim(space="l2", power=2)
def datapoint_means_2_using_lemma(P: Points) -> Formula:
    """As datapoint_means_2, with the centroid lemma pasted in."""
    return implies(centroid_lemma(P), data_point_within(P, 2))


@claim(k=2, space="l2", power=2)
def kmeans_discrete_optimal(P: Points) -> Formula:
    """P = {0, 1, 10}: data points lose a factor 2."""
    return data_point_within(P, 1)


TRUE = [
    datapoint_2,
    datapoint_means_2,
    datapoint_metric_means_4,
    datapoint_kmedian_2,
    datapoint_means_2_using_lemma,
]
FALSE = [
    datapoint_3_2,
    datapoint_l1_4_3,
    datapoint_l2_optimal,
    datapoint_metric_means_3,
    datapoint_kmedian_optimal,
    kmeans_discrete_optimal,
]
