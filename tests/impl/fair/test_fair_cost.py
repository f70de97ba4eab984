from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import csr_array, eye_array, kron, vstack

import stable_coresets as sc
from coreset_theory import fair as exact
from stable_coresets.fair.assignment import assigner
from stable_coresets.fair.inputs import as_grouped


@pytest.fixture(params=["direct", "bundled"])
def path(request, monkeypatch):
    if request.param == "bundled":
        monkeypatch.setattr(assigner, "_DIRECT", 0)


def instance(seed, n):
    """Ties, zero weights, and groups that are disjoint or overlap. Quotas are quarters."""
    rng = np.random.default_rng(seed)
    k, d, count = rng.integers(1, 5), rng.integers(1, 4), rng.integers(1, 4)
    X, centers = rng.integers(-9, 9, (n, d)), rng.integers(-9, 9, (k, d))
    groups = np.eye(count, dtype=int)[rng.integers(count, size=n)]
    if seed % 2:
        groups |= rng.integers(2, size=groups.shape)
    weights = np.append(1, rng.integers(4, size=n - 1))
    parts = rng.multinomial(4, rng.dirichlet(np.ones(k)), n).T / 4
    return X, groups, centers, (parts * weights) @ groups, weights


def reference(X, groups, centers, quotas, z, weights):
    members = [set(np.flatnonzero(row).tolist()) for row in groups]
    points = exact.fair_set(X.tolist(), members, map(Fraction, weights.tolist()))
    wanted = [[Fraction(q) for q in row] for row in quotas]
    return float(exact.fair_cost(points, wanted, centers.tolist(), z))


@pytest.mark.parametrize("z", [1, 2])
def test_equals_the_exact_cost(path, z):
    for seed in range(20):
        X, groups, centers, quotas, weights = instance(seed, 7)
        given = X, groups, centers, quotas, z, weights
        assert sc.fair_cost(*given) == pytest.approx(reference(*given), rel=1e-9, abs=0), seed


@pytest.mark.parametrize("seed", range(4))
def test_equals_the_plain_program(path, seed):
    X, groups, centers, quotas, weights = instance(seed, 400)
    X = X + np.random.default_rng(seed).random(X.shape) * (seed < 2)
    k, costs = len(centers), np.linalg.norm(centers[:, None] - X, axis=2)
    rows = [kron(np.ones((1, k)), eye_array(len(X))), kron(eye_array(k), csr_array(groups.T))]
    whole = linprog(costs.ravel(), A_eq=vstack(rows), b_eq=np.append(weights, quotas)).fun
    assert sc.fair_cost(X, groups, centers, quotas, 1, weights) == pytest.approx(whole, rel=1e-9)


@pytest.mark.parametrize("z", [1, 2])
def test_far_origins_float32_and_scales(path, z):
    X, groups, centers, quotas, weights = instance(5, 9)
    cost = reference(X, groups, centers, quotas, z, weights)
    for change, factor in (
        (lambda a: a + 1e15, 1),
        (np.float32, 1),
        (lambda a: a * 2.0**-90, 2.0 ** (-90 * z)),
    ):
        found = sc.fair_cost(change(X), groups, change(centers), quotas * 1e-30, z, weights * 1e-30)
        assert found == pytest.approx(cost * factor * 1e-30, rel=1e-9, abs=0)


@pytest.mark.parametrize("z", [1, 2])
def test_small_costs_count_beside_a_far_cluster(path, z):
    for seed in range(10):
        X, groups, centers, quotas, weights = instance(seed, 5)
        twice = [np.concatenate([a, a + 10**15]) for a in (X, centers)]
        given = twice[0], np.tile(groups, (2, 1)), twice[1], np.tile(quotas, (2, 1)), z
        cost = reference(*given, np.tile(weights, 2))
        assert sc.fair_cost(*given, np.tile(weights, 2)) == pytest.approx(cost, rel=1e-9), seed


def test_a_row_in_no_group_goes_to_its_nearest_center():
    assert sc.fair_cost([0, 1], [[1], [0]], [0, 10], [[0], [1]]) == 11


def test_classes_of_many_groups():
    groups = np.random.default_rng(0).integers(2, size=(20, 70)).repeat(2, axis=0)
    data = as_grouped(np.arange(40), groups)
    assert len(data.memberships) == 20
    assert (data.groups == groups).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"quotas": [[2, 1], [1, 0]]}, "infeasible: those of group 0 sum to 3"),
        ({"quotas": [[3, 1], [-1, 0]]}, "infeasible.*negative"),
        ({"quotas": [[0, 1], [2, 0]]}, "infeasible: the groups overlap"),
        ({"quotas": [[2, 1]]}, "a row for each center"),
        ({"groups": [[1, 0], [2, 1]]}, "only 0 and 1"),
        ({"groups": [[1, 0]]}, "groups has 1 rows"),
        ({"centers": [[0, 1], [1, 0]]}, "dimensions differ"),
        ({"X": [0, np.nan]}, "NaN"),
        ({"X": [0, 2**60 + 1]}, "round"),
        ({"z": 3}, "z must be"),
    ],
)
def test_bad_input(path, change, cause):
    given = {"X": [0, 1], "groups": [[1, 0], [1, 1]], "centers": [0, 1], "quotas": [[1, 1], [1, 0]]}
    with pytest.raises(sc.InputError, match=cause):
        sc.fair_cost(**given | change)
