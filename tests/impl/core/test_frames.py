"""Python input is held to the rules of a file."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_matrix

import stable_coresets as sc
from stable_coresets.io import read_points

PLAIN = pd.DataFrame(np.random.default_rng(0).integers(50, size=(20, 2)), columns=["x", "y"])
TOTALLED = pd.concat([PLAIN, PLAIN.sum().to_frame().T], ignore_index=True)
FUNCTIONS = [
    sc.Auditor,
    sc.median,
    sc.dispersion,
    partial(sc.median, metric="l2"),
    partial(sc.median, metric="hamming"),
    partial(sc.kmedian, k=1),
    partial(sc.sensitivity_sample, size=3),
    partial(sc.Profile, ranks=True),
    lambda X: sc.fair_coreset(X, np.arange(len(X)) % 2, size=10),
]


@pytest.mark.parametrize("function", [*FUNCTIONS, partial(sc.sample, size=3)])
def test_a_total_row(function):
    with pytest.raises(sc.InputError, match="is the sum of those above"):
        function(TOTALLED)
    function(PLAIN)
    function(TOTALLED.to_numpy())


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_row_counter(function):
    counted = PLAIN.assign(id=range(100, 120))
    with pytest.raises(sc.InputError, match=r"column 'id' .*only counts the rows"):
        function(counted)
    function(counted[:19])
    function(counted.to_numpy())


@pytest.mark.parametrize(
    ("frame", "skipped"),
    [
        (PLAIN.assign(id=range(20)), True),
        (PLAIN.assign(id=range(0, 40, 2)), False),
        (pd.DataFrame({"year": range(2000, 2020)}), False),
        (PLAIN[:5].reset_index(), True),
        (PLAIN.assign(**{"Unnamed: 0": range(0, 40, 2)}), True),
    ],
)
def test_a_frame_is_refused_where_its_file_loses_a_column(tmp_path, frame, skipped):
    frame.to_csv(tmp_path / "a.csv", index=False)
    assert bool(read_points(tmp_path / "a.csv").skipped) == skipped
    if skipped:
        with pytest.raises(sc.InputError, match="is no data"):
            sc.median(frame)
    else:
        assert len(sc.median(frame).center) == frame.shape[1]


def test_a_sample_copies_a_counter():
    drawn = sc.sample(PLAIN.assign(id=range(20)), 5)
    assert list(drawn.points["id"]) == list(drawn.indices)


@pytest.mark.parametrize(
    ("metric", "form"),
    [("jaccard", lambda rows: list(map(set, rows)))]
    + [("hamming", form) for form in (list, np.array, pd.DataFrame)],
)
def test_labels_that_differ_only_in_case(metric, form):
    rows, twin = [["milk", "tea"], ["milk", "jam"]], [["Milk", "tea"]]
    with pytest.raises(sc.InputError, match="letter case"):
        sc.median(form(rows + twin), metric=metric)
    auditor = sc.Auditor(form(rows), metric)
    with pytest.raises(sc.InputError, match="letter case"):
        auditor.audit(form(twin))
    assert auditor.audit(form([["milk", "rye"]])).m == 1


def test_symbols_in_a_sparse_matrix_that_has_no_rows_to_index():
    assert sc.median(coo_matrix(np.eye(3)), metric="hamming").cost == pytest.approx(1)


def test_the_characters_of_strings_keep_their_case():
    assert sc.median(["aA", "aA", "Aa"], metric="hamming").cost == pytest.approx(2 / 3)
