"""A metric object keeps nothing of the data that a function was given."""

import numpy as np
import pytest

import stable_coresets as sc
from stable_coresets.metrics import Metric, metric_for, metric_names

WIDE = [[0, 1, 2], [2, 1, 0], [1, 0, 2]]
NARROW = [[0, 1], [1, 0], [1, 0]]


class Discrete(Metric):
    """Written as the manual describes: its first `read` fixes the dimension."""

    name, centers_are = "discrete", "rows"

    def read(self, points, label="the data"):
        rows = np.array(points, float)
        if self.d not in (0, rows.shape[1]):
            raise sc.InputError("the dimensions differ")
        self.d = rows.shape[1]
        return rows

    def distances(self, points, centers):
        return (points[:, None] != centers).any(axis=2).astype(float)

    def moves(self, center, points, rng):
        return points


@pytest.mark.parametrize("name", [*metric_names(), "discrete"])
def test_one_object_serves_data_of_two_dimensions(name):
    def make():
        return Discrete() if name == "discrete" else metric_for(name)

    wide, metric = [{"a", "b", "c"}, {"a"}] if name == "jaccard" else WIDE, make()
    sc.audit(wide, wide[:1], metric=metric)
    sc.median(wide, metric=metric)
    sc.kmedian(wide, 1, metric=metric)
    sc.dispersion(wide, metric)
    again = sc.audit(NARROW, NARROW[:1], metric=metric)
    assert str(again) == str(sc.audit(NARROW, NARROW[:1], metric=make()))
    with pytest.raises(sc.InputError):
        sc.audit(wide, NARROW, metric=metric)


def test_an_object_that_the_user_read_with_is_left_as_it_was():
    metric = metric_for("hamming")
    rows = metric.read(["abc"])
    assert sc.audit(["x", "y"], ["y"], metric=metric).d == 1
    assert metric.write(rows).tolist() == ["a", "b", "c"]
