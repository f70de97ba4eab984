"""Rows of totals and columns of row numbers are found by their numbers, in any language."""

import numpy as np
import pytest

from coreset_theory.errors import InputError
from stable_coresets.core.structure import Tally, is_total_row
from stable_coresets.io import ReadOptions, read_points


def read(tmp_path, text, **options):
    (tmp_path / "p.csv").write_text(text)
    return read_points(tmp_path / "p.csv", ReadOptions(**options))


@pytest.mark.parametrize("label", ["All", "Gesamt", "合計", ""])
def test_a_row_of_sums_is_refused_until_the_user_decides(tmp_path, label):
    text = f"name,x,y\na,1,0.1\nb,4,0.2\nc,9,0.7\n{label},14,1\n"
    with pytest.raises(InputError, match="sum of those above"):
        read(tmp_path, text)
    assert [read(tmp_path, text, skip_footer=k).shape[0] for k in (0, 1)] == [4, 3]


@pytest.mark.parametrize(
    ("columns", "is_total"),
    [
        ([[5, 3, 8], [7, 9, 16]], True),
        ([[33.3, 33.3, 33.3, 100]], True),
        ([[-120, 300, 45, 225]], True),
        ([[4, np.nan, 6, 9, 19], [1, 2, 3, 4, np.nan]], True),
        ([[4, 2, 6, 9, 21], [1.5, 2, 3, 4, 2.6]], True),
        ([[1, 2, 3], [10, 20, 30]], False),
        ([[1, 0, 1], [0, 1, 1]], False),
        ([[1, -1, 2, -2, 0]], False),
        ([[1, -1, 1, 1, -1, 1]], False),
        ([2.0 ** np.arange(12)], False),
        ([[5, 3, 7, 16]], False),
    ],
)
def test_sums_are_told_from_chance(columns, is_total):
    assert is_total_row(Tally().add(c) for c in np.array(columns, dtype=float)) == is_total


def table(n, step=1):
    return "nr,x\n" + "".join(f"{1000 + step * i},{i % 7}\n" for i in range(n))


@pytest.mark.parametrize(
    ("text", "options", "columns"),
    [
        (table(20), {}, ("x",)),
        (table(19), {}, ("nr", "x")),
        (table(20, step=2), {}, ("nr", "x")),
        (table(20), {"columns": ("nr", "x")}, ("nr", "x")),
        (table(20), {"keep_counters": True}, ("nr", "x")),
        (table(20), {"weights": "x"}, ("nr",)),
        ("index,x\n104,1\n98,5\n110,2\n", {}, ("index", "x")),
        ("index,x\n104,1\n98,5\n110,2\n", {"keep_counters": True}, ("x",)),
        ("index,x\n0,1\n1,5\n2,2\n", {}, ("x",)),
    ],
)
def test_a_column_that_counts_the_rows_is_skipped_and_named(tmp_path, text, options, columns):
    data = read(tmp_path, text, **options)
    assert data.columns == columns
    assert len(data.columns) + len(data.skipped) + ("weights" in options) == 2
