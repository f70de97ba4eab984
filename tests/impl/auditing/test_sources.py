"""Data that is a `Sample`, or a `ColumnSource`."""

import numpy as np
import pytest

import stable_coresets as sc
from stable_coresets.certifying import point_set, point_set_of

POINTS = np.random.default_rng(0).normal(size=(3_000, 2))
WEIGHTS = np.random.default_rng(1).random(3_000)


class InMemory:
    shape, columns, weights = POINTS.shape, ("x", "y"), WEIGHTS

    def read_column(self, k):
        return POINTS[:, k]

    def read_columns(self):
        return iter(POINTS.T)


def test_any_column_source_is_audited_as_its_points_are():
    report = sc.ColumnwiseAuditor(InMemory()).audit(POINTS[:20])
    assert str(report) == str(sc.audit(POINTS, POINTS[:20], weights=WEIGHTS))
    assert point_set_of(InMemory()).sha256() == point_set(POINTS, WEIGHTS).sha256()


@pytest.mark.parametrize("options", [{"metric": "l2"}, {"weights": WEIGHTS}, {"centers": [[0, 0]]}])
def test_options_that_a_column_source_cannot_honour_are_refused(options):
    with pytest.raises(sc.InputError, match="read by column"):
        sc.Auditor(InMemory(), **options)


@pytest.mark.parametrize("metric", ["l1", "l2"])
def test_a_sample_counts_with_its_weights(metric):
    points, weights = POINTS[:30], WEIGHTS[:30]
    sample = sc.Sample(np.arange(30), points, weights)
    report = str(sc.audit(sample, points[:5], metric=metric))
    assert report == str(sc.audit(points, points[:5], metric=metric, weights=weights))
    assert report != str(sc.audit(points, points[:5], metric=metric))
    assert sc.dispersion(sample, metric) == sc.dispersion(points, metric, weights=weights)
    assert point_set(sample).sha256() == point_set(points, weights).sha256()
