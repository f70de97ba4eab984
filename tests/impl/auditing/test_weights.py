"""Weights count as given: strong and RCDA compare sums, judged here by brute force."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import stable_coresets as sc
from coreset_theory.certificates import confirm
from stable_coresets.auditing.general import metric_data
from stable_coresets.certifying import certify, point_set

LINE = np.array([0.0, 1, 5, 9])
DISTANCES = {"l1": "cityblock", "l2": "euclidean", "hamming": "hamming"}


def errors(P, Q, w, centers, reference, metric="l1"):
    """The strong and the RCDA error of each center, from sums of distances."""
    centers = np.vstack([reference, centers]).astype(float)
    F = cdist(centers, P, DISTANCES[metric]).sum(axis=1)
    G = cdist(centers, Q, DISTANCES[metric]) @ w
    return {"strong": abs(G - F)[1:] / F[1:], "rcda": abs(G - G[0] - F + F[0])[1:] / F[1:]}


def assert_encloses(report, P, Q, w, centers, metric="l1"):
    for notion, found in errors(P, Q, w, centers, report.reference, metric).items():
        bound = getattr(report, notion)
        assert found.max() <= bound.upper + 1e-13
        reached = errors(P, Q, w, [bound.witness], report.reference, metric)[notion]
        assert reached[0] >= bound.lower - 1e-13


def test_the_interval_holds_the_true_error_of_a_sensitivity_sample():
    too_low_if_rescaled = 0
    for seed in range(100):
        P = np.random.default_rng(seed).lognormal(size=(60, 2))
        Q = sc.sensitivity_sample(P, 15, seed=seed)
        # A ratio of piecewise linear functions peaks on this grid, or far away.
        grid = list(itertools.product(*([-1e11, *column, 1e11] for column in P.T)))
        report = sc.audit(P, Q)
        assert_encloses(report, P, Q.points, Q.weights, grid)
        truth = errors(P, Q.points, Q.weights, grid, report.reference)
        for notion, found in truth.items():
            bound = getattr(report, notion)
            assert (bound.lower, bound.upper) == pytest.approx((found.max(),) * 2, abs=1e-8)
        too_low_if_rescaled += sc.Auditor(P).strong(Q, rescale=True).upper < truth["strong"].max()
    assert too_low_if_rescaled > 10


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("factor", [1e-9, 0.7, 1.3, 1e9])
def test_long_columns_are_confirmed_exactly_with_narrow_intervals(form, factor):
    rng = np.random.default_rng(0)
    P = rng.normal(size=(4200, 2)) * (rng.random((4200, 2)) < 0.7)
    Q, w = form(P[:30]), factor * 280 * rng.random(30)
    report = sc.audit(form(P), Q, coreset_weights=w)
    data = point_set(form(P))
    confirm(certify(report, data, point_set(Q, w)), data)
    for bound in (report.strong, report.rcda):
        assert bound.upper == pytest.approx(bound.lower, rel=1e-7)


@pytest.mark.parametrize("path", ["listed", "centers", "embedding", "energy"])
@pytest.mark.parametrize("factor", [0.3, 1.1, 4])
def test_other_metrics_compare_sums(path, factor, monkeypatch):
    rng = np.random.default_rng(1)
    if path in ("listed", "embedding"):
        metric, P = "hamming", rng.integers(2, size=(40, 6))
        centers = np.array(list(itertools.product((0, 1), repeat=6)))
    else:
        metric, P = "l2", rng.normal(size=(40, 2))
        centers = np.vstack([P, rng.normal(size=(500, 2)) * np.logspace(-1, 9, 500)[:, None]])
    if path == "embedding":
        monkeypatch.setattr(metric_data, "all_centers", lambda costs: None)
    Q, w = P[:20], factor * (1.5 + rng.random(20))
    allowed = centers if path == "centers" else None
    for reference in (None, P[3] if metric == "hamming" else [30.0, 0.0]):
        report = sc.audit(
            P, Q, metric=metric, coreset_weights=w, centers=allowed, reference=reference
        )
        assert_encloses(report, P, Q, w, centers, metric)
        truth = errors(P, Q, w, centers, report.reference, metric)["strong"].max()
        assert 0.95 * truth <= report.strong.lower <= report.strong.upper < 3 * truth + 1


@pytest.mark.parametrize(
    ("weights", "rescale", "error"),
    [
        (None, False, 0),
        ([0.25] * 4, False, 0),
        (np.full(4, 0.25 + 1e-8), False, 0),
        ([0.5] * 4, False, 0.5),
        ([0.5] * 4, True, 0),
        ([3] * 4, False, 2),
    ],
)
def test_which_weights_are_proportions(weights, rescale, error):
    report = sc.audit(LINE, LINE, coreset_weights=weights, rescale=rescale)
    auditor, options = sc.Auditor(LINE), {"coreset_weights": weights, "rescale": rescale}
    alone = auditor.strong(LINE, **options), auditor.rcda(LINE, **options)
    for bound in (report.strong, report.rcda, *alone):
        assert (bound.lower, bound.upper) == pytest.approx((error, error), abs=1e-8)
    plain = sc.audit(LINE, LINE)
    assert (report.stable.upper, report.weak.upper) == (plain.stable.upper, plain.weak.upper)


def test_both_totals_are_printed_where_they_differ():
    report = sc.audit(LINE, LINE, weights=[1, 1, 2, 2], coreset_weights=[2, 2, 2, 3])
    assert report.totals.ratio == Fraction(3, 2)
    for text in (str(report), report._repr_markdown_()):
        assert "9 in the coreset, 6 in the data. The weights count as given" in text
    assert "as proportions" in str(sc.audit(LINE, LINE, coreset_weights=[2] * 4, rescale=True))
    assert "Total weight" not in str(sc.audit(LINE, sc.sample(LINE, 3, seed=0)))


@pytest.mark.parametrize(
    ("Q", "w", "reference", "strong", "rcda"),
    [
        ([0.0], [6.0], 0, 0.5, 0.5),
        ([0.0], [6.0], 1, 0.5, math.inf),
        ([0.0, 1.0], [15.0, 1.0], 0, math.inf, 3),  # Reached only far away.
        ([0.0, 1.0], [6.0, 2.0], 1, math.inf, 1),  # The sums agree at the reference.
    ],
)
def test_data_that_is_one_point(Q, w, reference, strong, rcda):
    P, Q, w = np.zeros((4, 1)), np.array(Q)[:, None], np.array(w)
    report = sc.audit(P, Q, coreset_weights=w, reference=[reference])
    confirm(certify(report, point_set(P), point_set(Q, w)), point_set(P))
    in_l2 = sc.audit(P, Q, metric="l2", coreset_weights=w, reference=[reference])
    for notion, truth in (("strong", strong), ("rcda", rcda)):
        bound, searched = getattr(report, notion), getattr(in_l2, notion)
        assert (bound.lower, bound.upper) == pytest.approx((truth, truth))
        assert searched.lower <= truth <= searched.upper


def test_totals_too_far_apart_are_refused():
    with pytest.raises(sc.InputError, match="rescale=True"):
        sc.audit(LINE, LINE, coreset_weights=[1e70] * 4)
