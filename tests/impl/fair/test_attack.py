"""The random test, the attack and the baseline, and the coresets' bounds under attack."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import stable_coresets as sc
from stable_coresets.fair.errors.prices import cost_ratio
from stable_coresets.fair.errors.sets import as_set


def instance(seed, n=60):
    """Blobs, heavy tails, a lattice or a line; with disjoint, crossed or arbitrary groups."""
    rng = np.random.default_rng(seed)
    d = rng.integers(1, 4)
    X = [
        rng.normal(size=(n, d)) + rng.choice(rng.normal(0, 20, (3, d)), n),
        rng.standard_cauchy((n, d)),
        rng.integers(6, size=(n, d)).astype(float),
        rng.random((n, 1)) * rng.normal(size=d) + rng.normal(0, 0.001, (n, d)),
    ][rng.integers(4)]
    two, other = np.eye(2)[np.arange(n) % 2], np.eye(2)[np.arange(n) // 2 % 2]
    return X, [two, np.hstack([two, other]), rng.random((n, 3)) < 0.6][rng.integers(3)]


def attacked(seed, z, kind, trials):
    """The attack's error, and the stated bound."""
    rng = np.random.default_rng([seed, 1])
    X, groups = instance(seed, n=rng.integers(40, 200))
    weights = rng.lognormal(size=len(X)) if rng.random() < 0.5 else np.ones(len(X))
    k, eps = int(rng.integers(1, 4)), rng.choice([0.05, 0.3, 0.9])
    options = {"size": int(rng.integers(8, 40))} if kind == "size" else {"eps": eps}
    options |= {"k": k, "z": z, "method": "paper" if kind == "paper" else "fitted"}
    parts = [
        sc.fair_coreset(X[rows], groups[rows], weights=weights[rows], chunk=True, **options)
        for rows in np.array_split(np.argsort(X[:, 0]), 2 if kind == "merged" else 1)
    ]
    coreset = sc.merge_fair_coresets(parts)
    return sc.fair_attack(
        X, groups, coreset, k, z, trials, seed, weights=weights
    ).error, coreset.bound


@pytest.mark.parametrize("z", [1, 2])
@pytest.mark.parametrize("kind", ["eps", "size", "merged", "paper"])
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 60), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_error_above_the_bound(seeds, kind, z):
    for seed in seeds:
        error, bound = attacked(seed, z, kind, trials=600 if seed else 100)
        assert error <= bound + 1e-9, seed  # The solver's own rounding.


@pytest.mark.parametrize("z", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_false_bound_that_passes_the_random_test_is_caught(z):
    X, groups = instance(1, n=200)
    honest = sc.fair_coreset(X, groups, k=3, z=z, size=24)
    random = sc.fair_random_test(X, groups, honest, 3, z, trials=20)
    liar = replace(honest, movement=honest.movement * 1.1 * random.error / honest.bound)
    while liar.bound <= random.error:
        liar = replace(liar, movement=liar.movement * 1.1)
    assert liar.bound < sc.fair_attack(X, groups, liar, 3, z, 400).error <= honest.bound


@pytest.mark.parametrize("z", [1, 2])
def test_an_error_that_only_constraints_show(z):
    """The same places with the groups exchanged have the same unconstrained costs."""
    X, groups = np.array([[0.0], [1], [10], [11]]), np.eye(2)[[0, 0, 1, 1]]
    swapped = SimpleNamespace(points=X, groups=np.eye(2)[[0, 1, 0, 1]], weights=np.ones(4))
    assert sc.fair_attack(X, groups, swapped, 2, z, 400).error > 5


@pytest.mark.parametrize("search", [sc.fair_attack, sc.fair_random_test])
def test_witnesses_replay(search):
    X, groups = instance(2)
    S = sc.fair_uniform_sample(X, groups, 20)
    found = search(X, groups, S, 3, 2, 10)
    w = found.witness
    data = sc.fair_cost(X, groups, w.centers, w.quotas, 2)
    own = sc.fair_cost(S.points, S.groups, w.centers, w.quotas, 2, S.weights)
    assert (w.data_cost, w.coreset_cost) == pytest.approx((data, own))
    assert 0 < found.error == pytest.approx(abs(own / data - 1))
    assert "lower bound" in str(found)


def test_prices_give_an_optimum_and_a_lower_bound():
    for seed in range(8):
        (X, groups), rng, z = instance(seed), np.random.default_rng(seed), 1 + seed % 2
        S, prices = sc.fair_uniform_sample(X, groups, 20), rng.normal(size=(3, groups.shape[1]))
        small = as_set(S.points, S.groups, S.weights)
        at = cost_ratio(small, as_set(X, groups, None), X[:3], prices, z, 1.2)
        own = sc.fair_cost(S.points, S.groups, X[:3], at.cheap.quotas, z, S.weights)
        assert own == pytest.approx(at.cheap.total)
        assert at.ratio <= sc.fair_cost(X, groups, X[:3], at.cheap.quotas, z) / own + 1e-9


def test_several_coresets_share_the_trials():
    X, groups = instance(3)
    small, whole = (sc.fair_uniform_sample(X, groups, size) for size in (12, 1000))
    first, second = sc.fair_random_test(X, groups, [small, whole], 3, trials=8)
    assert first.error == sc.fair_random_test(X, groups, small, 3, trials=8).error
    assert first.error > sc.fair_random_test(X, groups, small, 3, trials=1).error
    assert second.error < 1e-9


def test_the_baseline_keeps_each_class():
    X, groups = np.arange(100.0)[:, None], np.eye(3)[[0] * 90 + [1] * 9 + [2]]
    S = sc.fair_uniform_sample(X, groups, 13)
    assert S.groups.sum(axis=0).tolist() == [10, 2, 1]
    assert S.weights @ S.groups == pytest.approx([90, 9, 1])
    assert (groups[S.points[:, 0].astype(int)] == S.groups).all()
    with pytest.raises(sc.InputError, match="3 classes"):
        sc.fair_uniform_sample(X, groups, 2)


@pytest.mark.parametrize("search", [sc.fair_attack, sc.fair_random_test])
def test_bad_input(search):
    X, groups = instance(0)
    S = sc.fair_uniform_sample(X, groups, 20)
    for arguments, cause in [
        ((replace(S, weights=2 * S.weights), 3), "total weight"),
        ((X, 3), "must have .points"),
        ((S, 0), "k must"),
        ((S, 3, 3), "z must"),
        ((S, 3, 1, 0), "trials"),
    ]:
        with pytest.raises(sc.InputError, match=cause):
            search(X, groups, *arguments)
