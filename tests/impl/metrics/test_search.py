import numpy as np
import pytest

from stable_coresets.metrics import metric_for
from stable_coresets.metrics.search import ClimbLimits, all_centers, climb
from stable_coresets.metrics.weiszfeld import weiszfeld_step


def test_a_climb_reaches_the_median_unless_a_limit_stops_it():
    metric, rng = metric_for("hamming"), np.random.default_rng(0)
    costs = metric.costs(metric.read(["aaaa", "aaaa", "bbbb"]))
    start = metric.read(["bbbb"])
    path = climb(start, [costs], np.negative, rng, ClimbLimits(99, 10**9))
    assert (len(path), "".join(metric.write(path[-1]))) == (4, "aaaa")
    assert len(climb(start, [costs], np.negative, rng, ClimbLimits(3, 10**9))) == 3
    assert len(climb(start, [costs], np.negative, rng, ClimbLimits(99, 0, min_steps=2))) == 2
    assert (len(all_centers([costs])), all_centers([costs], max_centers=15)) == (16, None)


@pytest.mark.parametrize(("weight", "slope"), [(1.5, 0), (1.0, 2**0.5 - 1)])
def test_weiszfeld_leaves_a_point_only_if_it_is_no_median(weight, slope):
    points, weights = np.array([[0.0, 0], [1, 0], [0, 1]]), np.array([weight, 1, 1])
    step = weiszfeld_step(points, weights, points[0], np.array([0.0, 1, 1]))
    assert step.slope == pytest.approx(slope)
    assert step.displacement == pytest.approx([slope / 8**0.5] * 2)
