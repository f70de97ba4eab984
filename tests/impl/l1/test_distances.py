import numpy as np
import pytest
from scipy import sparse

from stable_coresets.l1 import distances


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.csc_matrix])
def test_every_form_gives_the_distances(form, monkeypatch):
    monkeypatch.setattr(distances, "_STORED_VALUES_PER_SLICE", 50)
    rng = np.random.default_rng(0)
    rows = (rng.integers(9, size=(40, 6)) * (rng.random((40, 6)) < 0.4)).astype(np.uint8)
    center = np.array([0, 2.5, 0, -1, 8, 0])
    expected = abs(rows - center).sum(axis=1)
    assert (distances.distances_to(form(rows), center) == expected).all()
    assert (distances.distances_to(form(rows), form(center[None])) == expected).all()


def test_a_huge_shared_coordinate_does_not_hide_a_small_distance():
    rows = sparse.csc_array([[1e20, 1.0], [1e20, 0.0]])
    assert distances.distances_to(rows, np.array([1e20, 0.0])).tolist() == [1, 0]
