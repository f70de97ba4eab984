"""One contract for every metric, against the exact distances of the theory."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

import stable_coresets as sc
from coreset_theory.spaces import space_named
from coreset_theory.spaces.tree import binary
from stable_coresets.metrics import metric_for, metric_names

TREE = binary(9)
REAL = {
    "l1": lambda x, y: sum(abs(Fraction(a) - Fraction(b)) for a, b in zip(x, y, strict=True)),
    "linf": lambda x, y: max(abs(Fraction(a) - Fraction(b)) for a, b in zip(x, y, strict=True)),
    "l2": math.dist,
}


def case(name, rng):
    """The metric, some points, the reference distance, and the size of the space."""
    if name in REAL:
        return metric_for(name), list(rng.normal(size=(12, 3))), REAL[name], None
    if name == "tree":
        edges = [(v, (v - 1) // 2, v) for v in range(8, 0, -1)]
        return sc.TreeMetric(edges), list(range(9)), TREE.distance, 9
    if name == "matrix":
        matrix = [[TREE.distance(u, v) for u in range(9)] for v in range(9)]
        return sc.MatrixMetric(matrix), list(range(9)), TREE.distance, 9
    space = space_named(name)
    points = [set(p) if name == "jaccard" else p for p in space.points(4)]
    return metric_for(name), points, lambda x, y: space.distance(list(x), list(y)), len(points)


@pytest.mark.parametrize("name", [*metric_names(), "tree", "matrix"])
@pytest.mark.parametrize("weighted", [False, True])
def test_contract(name, weighted):
    rng = np.random.default_rng(0)
    metric, given, distance, size = case(name, rng)
    points = metric.read(given)
    truth = np.array([[distance(a, b) for b in given] for a in given])
    assert metric.distances(points, points) == pytest.approx(truth.astype(float), rel=1e-14)

    rows = rng.integers(len(given), size=20)
    weights = 10 ** rng.uniform(-9, 9, 20) if weighted else None
    shares = np.array([Fraction(w) for w in (weights if weighted else [1] * 20)])
    expected = shares @ truth[rows] / shares.sum()
    costs = metric.costs(points[rows], weights)
    assert costs(points) == pytest.approx(expected.astype(float), rel=costs.error, abs=0)
    merged = metric.distinct(points[rows], weights)
    assert merged[0].shape[0] == len(set(rows))
    assert metric.costs(*merged)(points) == pytest.approx(costs(points))

    center = points[5:6]
    assert costs.exact(center) == (None if name == "l2" else expected[5])
    assert costs.floor(center) <= costs(points).min()
    assert distance(metric.write(center), given[5]) == 0
    moves = metric.moves(center, points, rng)
    near = metric.moved(center, moves)
    assert costs.after(center, moves) == pytest.approx(costs(near), abs=1e-12)
    again = metric.read([metric.write(near[i : i + 1]) for i in range(near.shape[0])])
    assert not metric.distances(again, near).diagonal().any()
    assert metric.distances(near, center).max() > 0

    listed = metric.listing(points, 100)
    assert (None if listed is None else listed.shape[0]) == size
    assert metric.listing(points, 3) is None
    if (image := metric.embed(points)) is not None:
        image = image.toarray() if sparse.issparse(image) else image.astype(float)
        assert abs(image[:, None] - image).sum(axis=2) == pytest.approx(truth.astype(float))
    if metric.negative_type:
        centering = np.eye(len(given)) - 1 / len(given)
        assert np.linalg.eigvalsh(centering @ truth.astype(float) @ centering).max() < 1e-9


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("hamming", ["ACGT", "ACCA"], 2),
        ("hamming", [[1, "a", 2.5], ["1", "a", 3]], 2),
        ("jaccard", [[1, 1, 0], [0, 1, 1]], 2 / 3),
        ("jaccard", sparse.coo_array([[1, 1, 0], [0, 1, 1]]), 2 / 3),
        ("jaccard", [set(), set()], 0),
        ("kendall", [range(70), range(69, -1, -1)], 70 * 69 / 2),
        ("kendall", [[0], [0]], 0),
        ("breakpoint", [[0], [0]], 0),
    ],
)
def test_forms_of_input(name, given, expected):
    metric = metric_for(name)
    points = metric.read(given)
    assert metric.distances(points, points)[0, 1] == expected
    assert metric.costs(points)(points)[0] == expected / 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: metric_for("cosine"), "unknown metric"),
        (lambda: metric_for("kendall").read([[0, 1, 2], [0, 0, 2]]), "row 1 .* 0 is repeated"),
        (lambda: metric_for("kendall").read([[0, *range(69)]]), "69 is missing"),
        (lambda: metric_for("footrule").read([[0, 1, 2], [1, 2, 3]]), "no permutation .* holds 3"),
        (lambda: metric_for("breakpoint").read([[0, 1.5, 2]]), "holds 1.5"),
        (lambda: metric_for("jaccard").read([[0, 1], [2, 0]]), "row 1 .* holds 2"),
        (lambda: metric_for("hamming").read(["ab", "c"]), "different lengths"),
        (lambda: metric_for("hamming").read([[1.0, math.nan]]), "missing"),
        (lambda: metric_for("l2").read([[math.inf]]), "infinite"),
        (lambda: sc.MatrixMetric([[0, 1, 3], [1, 0, 1], [3, 1, 0]]), r"triple \(0, 1, 2\)"),
        (lambda: sc.MatrixMetric([[0, 1], [2, 0]]), "differs"),
        (lambda: sc.MatrixMetric([[0, 1], [1, 0]]).read([0, -1]), "not an index"),
        (lambda: sc.TreeMetric([("a", "b"), ("b", "c"), ("c", "a")]), "cycle.*'c', 'a'"),
        (lambda: sc.TreeMetric([(0, 1), (2, 3)]), "not connected"),
        (lambda: sc.TreeMetric([(0, 1, -1)]), "length"),
        (lambda: sc.TreeMetric([(0, 1)]).read([2]), "no vertex"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(sc.InputError, match=cause):
        call()


def test_both_ways_of_counting_pairs_agree():
    metric = metric_for("kendall")
    points = metric.read(np.random.default_rng(0).random((3_000, 6)).argsort(axis=1))
    assert (metric.tally(points, None) == metric.tally(points, np.ones(3_000))).all()
