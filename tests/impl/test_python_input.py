"""Python input gives what the same file would, or is refused where it is ambiguous."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import stable_coresets as sc


def test_items_named_by_integers():
    profile = sc.Profile([[1, 2], [1, 2], [1]], items=[1, 2, 3])
    best = sc.aggregate(profile)
    assert best.names == ("1", "2", "3")
    assert sc.ranking_cost(profile, [1, 2, 3]) == sc.ranking_cost(profile, best.center) == best.cost
    for groups in ({1: "x", 2: "x", 3: "y"}, ["x", "x", "y"]):
        assert sc.aggregate(profile, fairness=sc.TopK(groups, 1, {"y": 1})).names[0] == "3"


def test_integer_names_in_another_order_than_their_numbers():
    profile = sc.Profile([[0, 1, 2]], items=[2, 0, 1])
    best = sc.aggregate(profile)
    assert best.names == ("0", "1", "2")
    assert sc.ranking_cost(profile, best.center) == sc.ranking_cost(profile, [0, 1, 2]) == 0


def test_no_phantom_items():
    best = sc.aggregate([[101, 205, 307], [205, 101], [101, 307, 205]])
    assert best.names == ("101", "205", "307") and best.cost == pytest.approx(2 / 3)


@pytest.mark.parametrize("items", ["abc", (1, 2, 3), (10, 20, 30)])
@pytest.mark.parametrize("metric", ["kendall", "footrule", "breakpoint"])
def test_every_metric_on_rankings_takes_names(items, metric):
    numbered = [[2, 0, 1], [2, 0, 1], [0, 1, 2]]
    named = [[items[k] for k in row] for row in numbered]
    assert sc.median(named, metric).cost == sc.median(numbered, metric).cost
    found, right = (sc.audit(P, P[1:], metric=metric) for P in (named, numbered))
    assert found.strong.upper == right.strong.upper


def test_numbers_under_named_columns_need_the_option():
    frame = pd.DataFrame([[1, 2, 0]] * 3, columns=["ann", "bob", "cy"])
    for call in (sc.aggregate, lambda P: sc.audit(P, P, metric="footrule")):
        with pytest.raises(sc.InputError, match="ranks=True"):
            call(frame)
    assert sc.aggregate(frame, ranks=True).names == ("cy", "ann", "bob")
    assert sc.aggregate(frame, ranks=False).names == ("1", "2", "0")
    assert sc.aggregate(pd.DataFrame(frame.to_numpy())).names == ("1", "2", "0")


@pytest.mark.parametrize("dtype", [float, "Int64", object])
def test_ranks_may_tie_or_be_missing(dtype):
    frame = pd.DataFrame({"c": [1, None], "a": [3, 1], "b": [1, None]}, dtype=dtype)
    profile = sc.Profile(frame, "abc", ranks=True)
    assert profile.positions.tolist() == sc.Profile([[{"b", "c"}, "a"], ["a"]]).positions.tolist()


@pytest.mark.parametrize("blank", ["", " ", None, float("nan"), pd.NA])
@pytest.mark.parametrize(("a", "b", "c"), ["abc", (1, 2, 3)])
@pytest.mark.parametrize("form", [list, pd.DataFrame])
def test_padded_ballots(blank, a, b, c, form):
    ballots = form([[a, b, c], [b, a, blank], [b, a, blank]])
    assert sc.aggregate(ballots).names == (str(b), str(a), str(c))


def test_items_that_differ_only_in_letter_case():
    with pytest.raises(sc.InputError, match="letter case"):
        sc.aggregate([["a", "b"], ["A", "b"]])
    assert len(sc.Profile([["a", "b"], ["A", "b"]], items="aAb").items) == 3


@pytest.mark.parametrize("labels", [(0, 1), (False, True), (1, 2), ("f", "m")])
@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical])
def test_a_vector_of_labels_is_a_group_for_each_value(labels, form):
    groups = form([labels[1], labels[0], labels[1]])
    assert sc.fair_cost([0, 0, 10], groups, [0, 10], [[0, 2], [1, 0]]) == 20


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        (["f", "F"], "letter case"),
        (["f", None], "no label in row 1"),
        (pd.DataFrame({"sex": [0, 1]}), "one group or label two"),
    ],
)
def test_doubtful_groups(groups, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.fair_clustering([0, 1], groups, k=1)


def test_centers_and_quotas_are_matched_by_name():
    X = pd.DataFrame({"age": [0.0, 1.0], "income": [100.0, 100.0]})
    groups, quotas = pd.DataFrame({"sex": ["f", "m"]}), {"sex=m": [0, 1], "sex=f": [1, 0]}
    assert sc.fair_cost(X, groups, X[["income", "age"]], pd.DataFrame(quotas)) == 0


def test_a_fair_coreset_is_matched_by_name():
    X = pd.DataFrame({"age": [0.0, 1, 5], "income": [100.0, 70, 20]})
    groups = pd.DataFrame({"f": [1, 0, 0], "m": [0, 1, 1]})
    same = SimpleNamespace(points=X[["income", "age"]], groups=groups[["m", "f"]], weights=None)
    assert sc.fair_attack(X, groups, same, k=2).error == pytest.approx(0, abs=1e-9)


def test_chunks_are_merged_by_name():
    X = pd.DataFrame({"age": [0.0, 1], "income": [100.0, 70]})
    groups = pd.DataFrame({"f": [1, 0], "m": [0, 1]})
    first = sc.fair_coreset(X[:1], groups[:1], k=1, chunk=True)
    second = sc.fair_coreset(X.iloc[1:, ::-1], groups.iloc[1:, ::-1], k=1, chunk=True)
    merged = sc.merge_fair_coresets([first, second])
    assert np.array_equal(merged.points, X) and np.array_equal(merged.groups, groups)
    assert sc.fair_attack(X.iloc[:, ::-1], groups, merged, k=1).error == pytest.approx(0, abs=1e-9)


def test_an_index_in_another_order():
    table = pd.DataFrame({"x": [0.0, 10, 20]}, index=[7, 8, 9])
    weights = pd.Series([100, 1, 1], index=table.index)
    with pytest.raises(sc.InputError, match="another order"):
        sc.median(table[::-1], weights=weights)
    with pytest.raises(sc.InputError, match="another order"):
        sc.fair_clustering(table[::-1], weights, k=1)
    assert sc.median(table[::-1], weights=weights[::-1]).center[0] == 0
    assert sc.median(table[::-1], weights=weights * 0 + 1).center[0] == 10


def test_a_matrix_that_is_symmetric_up_to_rounding():
    matrix = sc.MatrixMetric([[0, 0.3, 0.5], [0.1 + 0.2, 0, 0.4], [0.5, 0.4, 0]]).matrix
    assert (matrix == matrix.T).all()
    with pytest.raises(sc.InputError, match="differs"):
        sc.MatrixMetric([[0, 0.3], [0.3 + 1e-12, 0]])
