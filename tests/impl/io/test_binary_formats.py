import duckdb
import numpy as np
import pytest
from scipy import sparse

from coreset_theory.errors import InputError
from stable_coresets.io import ReadOptions, read_points
from stable_coresets.io.tables.table import database_for

BANNER = "%%MatrixMarket matrix coordinate {} general\n"


def parquet(path, select):
    duckdb.sql(select).write_parquet(str(path))
    return path


def test_parquet_gives_its_numeric_columns(tmp_path):
    select = "SELECT 1::UTINYINT a, 2.5::DECIMAL(4, 1) b, 0.25::FLOAT c, '07' zip, true flag"
    data = read_points(parquet(tmp_path / "t.parquet", select))
    assert (data.columns, data.points.tolist()) == (("a", "b", "c"), [[1, 2.5, 0.25]])
    assert data.skipped == {"zip": "text", "flag": "boolean"}


def test_parquet_keeps_large_integers_around_a_null(tmp_path):
    path = parquet(tmp_path / "t.parquet", "SELECT unnest([9007199254740993, NULL]) t")
    data = read_points(path, ReadOptions(drop_missing=True))
    assert (data.points.tolist(), data.dropped_rows) == ([[2**53 + 1]], 1)


@pytest.mark.parametrize("name", ["x[1].parquet", "x*.parquet", "x?.parquet", "k=5/x.parquet"])
def test_a_path_is_not_a_pattern(tmp_path, name):
    (tmp_path / "k=5").mkdir()
    parquet(tmp_path / "made.parquet", "SELECT 1 a").rename(tmp_path / name)
    parquet(tmp_path / "x1.parquet", "SELECT 2 a")
    assert read_points(tmp_path / name).points.tolist() == [[1]]


def test_the_database_reads_one_file_and_loads_no_extension(tmp_path):
    one, other = (parquet(tmp_path / f"{name}.parquet", "SELECT 1 a") for name in "ab")
    with pytest.raises(duckdb.PermissionException), database_for(one) as (database, _):
        for setting in ("autoload_known_extensions", "autoinstall_known_extensions"):
            assert database.execute("SELECT current_setting(?)", [setting]).fetchone() == (False,)
        database.read_parquet(str(other)).fetchall()


def test_npy_columns_are_numbered(tmp_path):
    np.save(tmp_path / "a.npy", np.array([[1, 2, 3], [4, np.nan, 6], [7, 8, 9]], dtype=">f4"))
    options = ReadOptions(columns=("2",), weights="3", drop_missing=True)
    data = read_points(tmp_path / "a.npy", options)
    assert (data.points.tolist(), data.weights.tolist()) == ([[2], [8]], [3, 9])
    assert (data.skipped, data.dropped_rows) == ({"1": "not asked for"}, 1)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array([{}], dtype=object), "Python objects"),
        (np.zeros((0, 3)), "empty"),
        (np.zeros((2, 2, 2)), "3 axes"),
        (np.array([1j]), "complex"),
        (np.array([2**64 - 1], dtype=np.uint64), "too large"),
        (np.array([1, np.inf]), "data row 2"),
    ],
)
def test_npy_refusals(tmp_path, array, cause):
    np.save(tmp_path / "a.npy", array)
    with pytest.raises(InputError, match=cause):
        read_points(tmp_path / "a.npy")


def test_matrix_market_stays_sparse_and_exact(tmp_path):
    path = tmp_path / "m.mtx"
    path.write_text(BANNER.format("integer") + "3 2 2\n1 1 9007199254740993\n3 2 -4")
    points = read_points(path).points
    assert sparse.issparse(points)
    assert points.toarray().tolist() == [[2**53 + 1, 0], [0, 0], [0, -4]]
    assert read_points(path, ReadOptions(transpose=True)).points.shape == (2, 3)


@pytest.mark.parametrize(
    ("field", "body", "cause"),
    [
        ("real", "2 2 1\n1 1 1,5\n", "line 3"),
        ("integer", "2 2 1\n1 1 1.5\n", "line 3"),
        ("real", "2 2 2\n1 1 1\n1 1 2\n", "more than one value"),
        ("real", "2 2 2\n1 1 1\n", "cannot be read"),
        ("real", "2 2 1\n2 1 nan\n", "data row 2"),
        ("complex", "2 2 1\n1 1 1 1\n", "complex"),
        ("real", "9000000000 2 1\n1 1 1\n", "limit of 500,000,000 rows"),
        ("real", "2 2 1000000000\n1 1 1\n", "too short"),
    ],
)
def test_matrix_market_refusals(tmp_path, field, body, cause):
    (tmp_path / "m.mtx").write_text(BANNER.format(field) + body)
    with pytest.raises(InputError, match=cause):
        read_points(tmp_path / "m.mtx")


def test_matrix_market_arrays(tmp_path):
    path = tmp_path / "m.mtx"
    path.write_text("%%MatrixMarket matrix array double symmetric\n2 2\n1\n+2.5\n3e+1\n")
    assert read_points(path).points.tolist() == [[1, 2.5], [2.5, 30]]
    path.write_text("%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n")
    with pytest.raises(InputError, match="triangle needs 3"):
        read_points(path)


@pytest.mark.parametrize("name", ["a.npy", "a.parquet", "a.mtx", "a.mtx.gz", "a.doc"])
def test_a_file_of_another_kind_is_refused(tmp_path, name):
    (tmp_path / name).write_text("x,y\n1,2\n3,4\n5,6\n")
    with pytest.raises(InputError, match=name):
        read_points(tmp_path / name)
