"""Every form of the same points gives the same audit, and bad input names its cause."""

import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import stable_coresets as sc

P = np.random.default_rng(0).poisson(1.0, (30, 3))
Q = P[:7]
FRAME = pd.DataFrame(P, columns=["a", "b", "c"])
NOTIONS = ["stable", "weak", "strong", "rcda", "approximation"]


def uppers(report):
    return pytest.approx([getattr(report, notion).upper for notion in NOTIONS], abs=1e-6)


def assert_same(report, other):
    assert uppers(report).expected == uppers(other)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        pd.DataFrame,
        sparse.csr_matrix,
        sparse.coo_array,
        lambda S: S.astype(np.float32),
        lambda S: S.astype(np.uint8),
        lambda S: S + 1e9,
        lambda S: S - 2**62,
        lambda S: S.astype(np.uint64) + np.uint64(2**64 - 100),
        lambda S: [[a + 2**60, b + 0.5, Fraction(c)] for a, b, c in S.tolist()],
        lambda S: pd.DataFrame({"t": S[:, 0] + 2**60, "u": S[:, 1] + 0.5, "v": S[:, 2]}),
    ],
)
def test_the_form_of_the_points_does_not_matter(convert):
    assert_same(sc.audit(convert(P), convert(Q)), sc.audit(P, Q))


def test_weights_are_multiplicities():
    counts = np.random.default_rng(1).integers(0, 4, len(P))
    repeated = P.repeat(counts, axis=0)
    assert_same(sc.audit(P, Q, weights=counts / 7), sc.audit(repeated, Q))
    assert_same(sc.audit(P, P, coreset_weights=counts, rescale=True), sc.audit(P, repeated))


def test_long_columns_agree_with_their_counts():
    long = np.random.default_rng(2).geometric(0.01, (300_001, 1)).repeat(2, axis=1)
    values, counts = np.unique(long[:, 0], return_counts=True)
    counted = sc.audit(np.c_[values, values], long[:40], weights=counts)
    assert_same(sc.audit(long, long[:40]), counted)


def test_columns_are_matched_by_name():
    reference = FRAME.iloc[3]
    shuffled = sc.audit(FRAME, FRAME[["c", "a", "b"]][:7], reference=reference[["b", "c", "a"]])
    assert_same(shuffled, sc.audit(P, Q, reference=P[3]))
    assert shuffled.reference.tolist() == P[3].tolist()


def test_rcda_depends_on_the_reference():
    assert sc.audit([0, 2], [0]).rcda.upper == pytest.approx(2)
    assert sc.audit([0, 2], [0], reference=1).rcda.upper == pytest.approx(1)


def test_one_notion_alone_is_the_same_as_in_the_report():
    auditor, drawn = sc.Auditor(P), sc.sample(P, 5, seed=0)
    report = auditor.audit(drawn.points)
    for notion in NOTIONS:
        assert getattr(auditor, notion)(drawn).upper == getattr(report, notion).upper


def test_a_sparse_matrix_stays_sparse():
    data = sparse.random_array((200_000, 500), density=1e-4, format="csr", rng=0)
    tracemalloc.start()
    sc.audit(data, sc.sample(data, 100, seed=0)), sc.dispersion(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 200_000 * 500 / 20


def test_dense_input_loads_neither_scipy_nor_pandas():
    code = (
        "import sys, stable_coresets as sc; assert 'numpy' not in sys.modules;"
        "sc.audit([0, 1, 5], sc.sample([0, 1, 5], 2, 0)); sc.dispersion([0, 1]);"
        "assert not {'scipy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"P": []}, "the data is empty"),
        ({"Q": np.empty((0, 3))}, "the coreset is empty"),
        ({"P": [[0, 0, 0], [np.nan, 0, np.inf]]}, "NaN or infinite values: 2 in all.* row 1"),
        ({"Q": sparse.csr_array([[0, 0, 1], [0, np.nan, 0]])}, "coreset has NaN.* row 1"),
        ({"P": P * 1e200}, "beyond"),
        ({"P": P * 1e-200}, "spread"),
        ({"P": [[1, 2, 3], [1]]}, "different lengths"),
        ({"P": [["1", "2", "3"]]}, "not numeric"),
        ({"P": P + 1j}, "not numeric"),
        ({"P": [[None, 1, 2]]}, "None"),
        ({"P": [[Fraction(1, 3), 1, 2]]}, "would round"),
        ({"P": np.ma.masked_equal(P, 0)}, "masked"),
        ({"P": P[None]}, "a row per point"),
        ({"Q": Q[:, :2]}, "dimension 2, but the data has 3"),
        ({"P": FRAME.assign(b="word")}, "column 'b'"),
        ({"P": FRAME[["a", "a", "b"]]}, "two columns named 'a'"),
        ({"P": FRAME, "Q": FRAME[["a", "b"]]}, "lacks the data's column 'c'"),
        ({"P": FRAME, "Q": FRAME.assign(z=1)}, "column 'z'"),
        ({"weights": [1, 2]}, "each of 30 rows"),
        ({"weights": np.zeros(30)}, "all zero"),
        ({"coreset_weights": [1, 1, -1, 1, 1, 1, 1]}, "negative weight in row 2"),
        ({"coreset_weights": [np.nan] * 7}, "NaN"),
        ({"eps": -0.1}, "eps must not be negative"),
        ({"eps": np.nan}, "eps must be finite"),
        ({"eps": "0.1"}, "eps must be a number"),
        ({"metric": "l7"}, "unknown metric"),
        ({"reference": [0, 0]}, "reference has dimension 2"),
        ({"reference": [0, 0, np.inf]}, "reference has NaN"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.audit(**{"P": P, "Q": Q, **arguments})
