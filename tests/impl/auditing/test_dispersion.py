from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

import stable_coresets as sc
from stable_coresets.auditing import dispersion


@given(
    P=arrays(np.int64, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-9, 9)),
    offset=st.sampled_from([0, 10**9, 2**62]),
    form=st.sampled_from([np.array, sparse.csr_array, sparse.csc_matrix]),
    data=st.data(),
)
def test_dispersion_is_diameter_over_mean_distance(P, offset, form, data):
    lists = st.lists(st.sampled_from([0, 1, 0.3, 1e-9]), min_size=len(P), max_size=len(P))
    weights = data.draw(st.none() | lists.filter(any))
    exact = [Fraction(w) for w in weights or [1] * len(P)]
    points = [(w / sum(exact), p) for w, p in zip(exact, P, strict=True) if w]
    pairs = [(v * w, int(abs(p - q).sum())) for v, p in points for w, q in points]
    mean = sum(share * distance for share, distance in pairs)
    truth = max(distance for _, distance in pairs) / mean if mean else 1
    found = sc.dispersion(form(P + offset), weights=weights)
    assert found.lower <= truth <= found.upper <= found.lower * (1 + 1e-9)


def test_a_small_budget_widens_the_interval_around_the_truth(monkeypatch):
    P = np.random.default_rng(0).normal(size=(300, 40))
    distances = abs(P[:, None] - P).sum(axis=2)
    monkeypatch.setattr(dispersion, "MAX_DIAMETER_WORK", 0)
    found = sc.dispersion(P)
    assert found.lower <= distances.max() / distances.mean() < 0.99 * found.upper
