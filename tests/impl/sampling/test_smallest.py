from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import stable_coresets as sc
from coreset_theory import holds, l1_pair, stable
from stable_coresets.core.arrays import as_table
from stable_coresets.sampling.smallest import coreset, pool, search
from stable_coresets.sampling.smallest.herding import WeightedSupport

RANDOM = np.random.default_rng(0)
SKEWED = RANDOM.lognormal(size=(2000, 3))
COUNTS = RANDOM.poisson(0.6, (60, 5)) * RANDOM.choice([-1, 1, 1, 1], (60, 5))
COUNTS[:, 0] += 3
MASSES = RANDOM.integers(0, 4, 60).astype(float)


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(pool, "POOL_SIZE", 150)
    monkeypatch.setattr(search, "_AUDITS", 4)


def certified(P, eps=0.01, eta=0.05, weights=None, seed=0):
    Q = sc.smallest_coreset(P, eps=eps, eta=eta, seed=seed, weights=weights)
    data, points = (as_table(X, "points").matrix for X in (P, Q.points))
    assert (data[Q.indices] != points).sum() == 0
    assert (np.diff(Q.indices) > 0).all() and (Q.weights > 0).all()
    assert Q.weights.sum() == pytest.approx(data.shape[0] if weights is None else sum(weights))
    again = sc.audit(P, Q, eps, weights=weights)
    assert Q.report.stable.upper == again.stable.upper <= eta
    assert Q.report.m == len(Q.indices)
    return Q


def test_it_passes_where_uniform_samples_ten_times_as_large_mostly_fail():
    size, auditor = 10 * len(certified(SKEWED).indices), sc.Auditor(SKEWED)
    bounds = [auditor.stable(sc.sample(SKEWED, size, k), 0.01, threshold=0.05) for k in range(9)]
    assert np.median([bound.lower for bound in bounds]) > 0.05


def test_the_exact_definition_holds_and_fails_for_a_tighter_target():
    P = [[0], [1], [2], [3], [5], [8], [13], [21]]
    Q = certified(P, 0.01, 0.2)
    counts = dict(zip(Q.indices.tolist(), map(Fraction, Q.weights), strict=True))
    instance = l1_pair(P, [P[k] for k in counts], None, list(counts.values()))
    assert len(counts) < len(P)
    assert holds(stable(instance, Fraction(1, 100), Fraction(1, 5)))
    assert not holds(stable(instance, Fraction(1, 100), Fraction(1, 50)))


def test_the_seed_decides_the_result():
    first, again, other = (certified(SKEWED, eta=0.2, seed=seed) for seed in (1, 1, 2))
    assert first.indices.tolist() == again.indices.tolist() != other.indices.tolist()
    assert first.weights.tolist() == again.weights.tolist()


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.coo_matrix, pd.DataFrame])
def test_each_form_of_weighted_data(form):
    Q = certified(form(COUNTS), eta=0.1, weights=MASSES)
    assert MASSES[Q.indices].all() and len(Q.indices) < 15
    assert isinstance(Q.points, pd.DataFrame) == (form is pd.DataFrame)
    assert sparse.issparse(Q.points) == sparse.issparse(form(COUNTS))


@pytest.mark.parametrize(
    ("P", "most"),
    [
        ([[1, 2]], 1),
        (np.ones((500, 3)), 1),
        (sparse.csr_array((40, 4)), 1),
        ([0, 1] * 300, 2),
        (np.vstack([COUNTS, np.full(5, 1e70)]), 1),
        (COUNTS + 2**62, 15),
        (COUNTS > 0, 15),
    ],
    ids=["one", "equal", "zeros", "duplicates", "outlier", "huge", "bits"],
)
def test_degenerate_data(P, most):
    assert len(certified(P, eta=0.1).indices) <= most


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_it_falls_back_to_all_distinct_rows(monkeypatch, form):
    for module in (search, coreset):
        monkeypatch.setattr(module, "MAX_ROWS", 4)
    rows = SKEWED[:12]
    Q = certified(form(np.vstack([rows, rows[:3]])), 0.01, 0.01001)
    assert Q.weights.tolist() == [2] * 3 + [1] * 9


def test_a_wrong_search_cannot_yield_an_uncertified_coreset(monkeypatch):
    monkeypatch.setattr(search.Search, "run", lambda self: [(np.array([0]), np.ones(1))])
    assert 1 < len(certified(SKEWED).indices) < len(SKEWED)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"eta": 0.01}, "eta"),
        ({"eta": 0.001}, "eta"),
        ({"eta": 0.01 + 1e-10}, "too close"),
        ({"eps": -1}, "negative"),
        ({"seed": -1}, "seed"),
        ({"P": [0, np.nan]}, "NaN"),
        ({"weights": [1]}, "weights"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.smallest_coreset(**{"P": [0, 1, 3], "eps": 0.01, "eta": 0.05, **change})


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_the_kernel_and_the_errors_match_their_definitions(form):
    candidates = pool.Pool(as_table(form(COUNTS), "data"), MASSES, np.random.default_rng(0))
    X, shares = COUNTS[candidates.rows], MASSES / MASSES.sum()
    median = np.quantile(COUNTS, 0.5, axis=0, weights=MASSES, method="inverted_cdf")
    w = np.random.default_rng(1).dirichlet(np.ones(len(X)))

    def F(centers):
        return cdist(centers, COUNTS, "cityblock") @ shares

    energy = w @ F(X) - w @ cdist(X, X, "cityblock") @ w / 2
    assert w @ candidates.energy_kernel() @ w == pytest.approx(energy / F([median])[0])
    x, y = np.array([1, -1, 0.5, 2, 0]), np.array([3, 0, 0, -0.5, 1])
    change = abs(COUNTS - x) - abs(COUNTS - y)
    error = abs(w @ change[candidates.rows] - shares @ change)
    size = error + error.mean() / 4
    errors = w @ candidates.errors((x, y), np.arange(len(X)), w)
    assert errors @ errors == pytest.approx((error**2 / size).sum() * size.sum() / F([y])[0] ** 2)


def test_swaps_find_the_quantiles_of_a_line():
    line = pool.Pool(as_table(np.arange(99), "data"), np.ones(99), np.random.default_rng(0))
    mixture = WeightedSupport(line.energy_kernel(), np.arange(3)).resized(3).swapped(50)
    assert np.sort(mixture.support) == pytest.approx([16, 49, 82], abs=2)
    assert mixture.shares == pytest.approx([1 / 3] * 3, abs=0.03)
