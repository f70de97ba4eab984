import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, sparse
from scipy.spatial.distance import cdist

import stable_coresets as sc
from stable_coresets.metrics import metric_for, metric_names
from stable_coresets.metrics.named.hamming import Hamming
from stable_coresets.solvers.medians import best_center, chebyshev, search

EDGES = [(0, 1, 2), (1, 2, 0.5), (1, 3, 1), (3, 4, 3)]
DEPTHS = [[0, 0, 0, 0], [2, 0, 0, 0], [2, 0.5, 0, 0], [2, 0, 1, 0], [2, 0, 1, 3]]
PATHS = cdist(DEPTHS, DEPTHS, "cityblock")
ORDERS = list(itertools.permutations(range(4)))
BITS = list(itertools.product((0, 1), repeat=4))
GRID = list(itertools.product(range(3), repeat=3))
HALVES = list(itertools.product(np.arange(5) / 2, repeat=3))


def neighbours(order):
    return set(map(frozenset, itertools.pairwise(order)))


def kendall(p, x):
    return sum(x.index(a) > x.index(b) for a, b in itertools.combinations(p, 2))


def jaccard(p, x):
    return sum(np.not_equal(p, x)) / max(1, sum(np.maximum(p, x)))


# The points to draw from, centers among which one is optimal, and the distance by its definition.
SPACES = {
    "l1": (GRID, GRID, lambda p, x: sum(abs(a - b) for a, b in zip(p, x, strict=True))),
    "linf": (GRID, HALVES, lambda p, x: max(abs(a - b) for a, b in zip(p, x, strict=True))),
    "hamming": (GRID, GRID, lambda p, x: sum(a != b for a, b in zip(p, x, strict=True))),
    "jaccard": (BITS, BITS, jaccard),
    "kendall": (ORDERS, ORDERS, kendall),
    "footrule": (ORDERS, ORDERS, lambda p, x: sum(abs(p.index(a) - x.index(a)) for a in p)),
    "breakpoint": (ORDERS, ORDERS, lambda p, x: len(neighbours(p) - neighbours(x))),
    "tree": (range(5), range(5), lambda p, x: PATHS[p, x]),
    "matrix": (range(5), range(5), lambda p, x: PATHS[p, x]),
}


def instance(name, seed, n):
    """Points, metric, weights, the cost by its definition, and the optimum by brute force."""
    rng = np.random.default_rng(seed)
    pool, centers, distance = SPACES[name]
    P = [pool[k] for k in rng.integers(len(pool), size=n)]
    weights = rng.random(n) * (np.arange(n) != 1) if seed % 2 else None
    metric = {"tree": sc.TreeMetric(EDGES), "matrix": sc.MatrixMetric(PATHS)}.get(name, name)

    def cost(x):
        return np.average([distance(p, np.asarray(x).tolist()) for p in P], weights=weights)

    return P, metric, weights, cost, min(map(cost, centers))


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize(("seed", "n"), [(0, 1), (2, 2), (1, 5), (3, 8), (4, 9)])
def test_agrees_with_brute_force(name, seed, n):
    P, metric, weights, cost, opt = instance(name, seed, n)
    found = sc.median(P, metric, weights)
    assert [found.cost, cost(found.center), found.lower_bound] == pytest.approx([opt] * 3)
    assert found.lower_bound <= opt * (1 + 1e-14)
    assert found.optimal and found.gap == 0 and found.guarantee is None
    space = metric_for(metric)
    assert cost(space.write(best_center(space, space.read(P), weights))) == pytest.approx(opt)


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize(("seed", "size"), [(0, 1), (1, 3), (2, 20)])
def test_a_samples_guarantee_is_true(name, seed, size):
    P, metric, weights, cost, opt = instance(name, seed, 12)
    found = sc.median(P, metric, weights, size=size, seed=seed)
    assert found.cost == pytest.approx(cost(found.center))
    assert 0 < found.lower_bound <= opt
    assert found.cost <= (1 + found.guarantee.eta) * opt * (1 + 1e-14)
    assert (found.guarantee.eta == np.inf) == (name == "linf")


@pytest.mark.parametrize("name", ["jaccard", "breakpoint"])
def test_the_guarantee_allows_for_a_bad_answer_on_the_sample(name, monkeypatch):
    monkeypatch.setattr(search, "all_centers", lambda *_: None)
    monkeypatch.setattr(search, "_cheapest", lambda costs, centers, count: costs.points[[0]])
    monkeypatch.setattr(search, "climb", lambda *_: [])
    P, *_, opt = instance(name, 2, 9)
    found = sc.median(P, name, size=5000)
    assert 1.02 * opt < found.cost <= (1 + found.guarantee.eta) * opt
    assert found.guarantee.eps > 0.02


@pytest.mark.parametrize("name", ["jaccard", "breakpoint"])
@pytest.mark.parametrize("seed", range(6))
def test_local_search_and_its_bound_enclose_the_optimum(name, seed, monkeypatch):
    rng = np.random.default_rng(seed)
    P = rng.random((9, 7)).argsort() if name == "breakpoint" else rng.random((9, 10)) < 0.4
    opt = sc.median(P, name).cost
    monkeypatch.setattr(search, "all_centers", lambda *_: None)
    found = sc.median(P, name)
    assert found.method == "local search"
    assert opt / 2 < found.lower_bound <= opt <= found.cost + 1e-12 <= 1.03 * opt


@pytest.mark.parametrize("seed", range(12))
def test_geometric_median_closes_its_gap(seed):
    rng = np.random.default_rng(seed)
    P, weights = rng.standard_cauchy((2 + seed, 1 + seed % 4)), rng.random(2 + seed)
    found = sc.median(P, "l2", weights)

    def cost(x):
        return np.average(np.linalg.norm(P - x, axis=1), weights=weights)

    rival = min(optimize.minimize(cost, P.mean(axis=0)).fun, *map(cost, P))
    assert found.optimal and found.cost == pytest.approx(cost(found.center))
    assert found.lower_bound <= rival


def test_smoothing_encloses_the_linear_program(monkeypatch):
    P = np.random.default_rng(0).exponential(size=(200, 4))
    exact = sc.median(P, "linf")
    monkeypatch.setattr(chebyshev, "MAX_CELLS", 0)
    found = sc.median(P, "linf")
    assert exact.optimal and "smoothed" in found.method
    assert 0.999 * exact.cost < found.lower_bound <= exact.cost
    assert exact.lower_bound <= found.cost < 1.001 * exact.cost


@pytest.mark.parametrize("name", ["l1", "l2", "linf"])
def test_a_huge_offset_keeps_the_bound(name):
    P = np.random.default_rng(0).integers(1000, size=(15, 3)).astype(float)
    near, far = sc.median(P, name), sc.median(P + 2.0**50, name)
    assert near.cost * (1 - 1e-9) <= far.lower_bound <= near.cost
    assert far.cost == pytest.approx(near.cost, rel=1e-3)


@pytest.mark.parametrize("size", [None, 500])
def test_l1_keeps_huge_integers(size):
    found = sc.median([2**60 + 1, 2**60 + 3, 2**60 + 8], size=size)
    assert found.center[0] == Fraction(2**60 + 3) and found.cost == pytest.approx(7 / 3)


@pytest.mark.parametrize("size", [None, 9])
def test_sparse_is_as_dense(size):
    P = sparse.random_array((30, 6), density=0.7, rng=0)
    ours, dense = sc.median(P, size=size), sc.median(P.toarray(), size=size)
    assert (ours.center == dense.center).all() and ours.cost == pytest.approx(dense.cost)


@pytest.mark.parametrize("name", metric_names())
@pytest.mark.parametrize("options", [{}, {"size": 2}, {"eta": 0.1}])
def test_one_item(name, options):
    found = sc.median([[0]] * 40, name, **options)
    assert (found.center.tolist(), found.cost, found.gap) == ([0], 0, 0)


@pytest.mark.parametrize("name", ["l1", "l2", "hamming", "kendall"])
def test_eta_is_met_on_a_sample(name):
    P = (np.random.default_rng(0).normal(size=(1500, 5)) + np.arange(5)).argsort()
    found = sc.median(P, name, eta=0.15)
    assert found.guarantee.size < len(P) and found.guarantee.eta <= 0.15
    assert found.cost <= 1.15 * sc.median(P, name).cost


def test_a_metric_with_no_solver_is_searched():
    class Novel(Hamming):
        name = "novel"

    P = np.random.default_rng(0).integers(2, size=(7, 30))
    found = sc.median(P, Novel())
    assert (found.method, found.cost) == ("local search", sc.median(P, "hamming").cost)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 3, "eta": 0.1}, "not both"),
        ({"size": 0}, "positive integer"),
        ({"method": "borda"}, "go with kendall"),
        ({"weights": [1]}, "one value for each"),
        ({"metric": "jaccard", "eta": 0.01}, "cannot be proved"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.median(np.random.default_rng(0).integers(2, size=(20, 40)), **options)
