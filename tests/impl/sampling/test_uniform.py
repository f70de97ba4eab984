import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import chdtrc

import stable_coresets as sc

P = np.arange(20.0).reshape(10, 2)


def p_value(indices, chances):
    expected = len(indices) * chances / chances.sum()
    counts = np.bincount(indices, minlength=len(chances))
    return chdtrc(len(chances) - 1, ((counts - expected) ** 2 / expected).sum())


def test_rows_are_drawn_in_proportion_to_their_weight():
    equal, tilted = np.ones(10), np.linspace(1, 1.3, 10)
    weighted = sc.sample(P, 50_000, seed=0, weights=tilted)
    assert p_value(sc.sample(P, 50_000, seed=0).indices, equal) > 1e-3
    assert p_value(weighted.indices, tilted) > 1e-3
    assert p_value(weighted.indices, equal) < 1e-9
    assert weighted.weights.sum() == pytest.approx(tilted.sum())


def test_without_replacement_no_row_repeats():
    assert sorted(sc.sample(P, 10, seed=0, replace=False).indices) == list(range(10))


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, pd.DataFrame, sparse.coo_array])
def test_the_points_are_the_rows_at_the_indices(form):
    drawn = sc.sample(form(P), 4, seed=3)
    points = drawn.points.toarray() if sparse.issparse(drawn.points) else drawn.points
    assert np.array_equal(points, P[sc.sample(P, 4, seed=3).indices])
    assert np.array_equal(points, P[drawn.indices])
    assert drawn.weights.sum() == pytest.approx(10)


@pytest.mark.parametrize("replace", [True, False])
def test_only_the_sampled_rows_are_read(replace):
    endless = np.broadcast_to(P[:1], (10**15, 2))
    assert sc.sample(endless, 500, seed=0, replace=replace).points.shape == (500, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 0}, "positive integer"),
        ({"size": 2.5}, "positive integer"),
        ({"size": 11, "replace": False}, "11 of 10"),
        ({"seed": -1}, "seed"),
        ({"P": []}, "empty"),
        ({"P": [np.nan]}, "NaN"),
        ({"weights": np.arange(10), "replace": False}, "with replacement"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.sample(**{"P": P, "size": 3, "seed": 0, **arguments})
