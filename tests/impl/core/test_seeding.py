from collections import Counter

import numpy as np
import pytest

from stable_coresets.core.seeding import seed_centers


def seeds(line, weights, k, rng, costs=None):
    line = np.array(line, float)
    return seed_centers(lambda row: abs(line - line[row]), np.array(weights, float), k, rng, costs)


def test_rows_are_drawn_by_weight_times_cost():
    rng, runs = np.random.default_rng(0), 4_000
    counts = Counter(tuple(seeds([0, 1, 3], [2, 1, 1], 2, rng)) for _ in range(runs))
    chances = {(0, 1): 1 / 8, (0, 2): 3 / 8, (1, 0): 1 / 8, (1, 2): 1 / 8}
    chances |= {(2, 0): 3 / 16, (2, 1): 1 / 16}
    assert {pair: count / runs for pair, count in counts.items()} == pytest.approx(
        chances, abs=0.025
    )


def test_no_copy_of_a_center_and_no_weightless_row_is_drawn():
    rng = np.random.default_rng(0)
    for _ in range(20):
        assert sorted(seeds([5, 5, 7, 9], [1, 1, 1, 0], 4, rng)) in ([0, 2], [1, 2])
        assert seeds([5, 5, 7], [1, 1, 1], 2, rng, costs=np.array([0.0, 0, 2])) == [2]
