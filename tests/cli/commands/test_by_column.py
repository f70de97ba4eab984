import json
import os
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import stable_coresets as sc
from stable_coresets.io import read_by_column
from stable_coresets.io.large import columnwise

NOTE = "read one column at a time"
SLOW = pytest.mark.slow


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return coresets


def save(**columns):
    duckdb.from_df(pd.DataFrame(columns)).write_parquet("p.parquet")


def save_mixed(n):
    rng = np.random.default_rng(n)
    gappy = np.where(np.arange(n) % 7 == 3, np.nan, rng.normal(size=n))
    numbers = {"tail": rng.standard_cauchy(n), "ties": rng.integers(3, size=n), "flat": 1e9}
    save(index=np.arange(n), name="a", **numbers, gappy=gappy, w=rng.integers(4, size=n) / 3)


@pytest.mark.parametrize(
    ("n", "options"),
    [
        (1, "--size 2"),
        (30, "--size 5 --drop-missing --weights w"),
        (5000, "--size 20 --drop-missing"),
        pytest.param(5000, "--coreset q.csv --columns ties,tail --weights w", marks=SLOW),
    ],
)
def test_the_report_and_certificate_are_those_of_the_audit_in_memory(run, n, options):
    save_mixed(n)
    Path("q.csv").write_text("tail,ties\n-1,0\n0.5,1.5\n4,2\n")
    whole, by_column = (
        json.loads(run(f"audit p.parquet {options} --{way} --certificate {way} --json").stdout)
        for way in ("in-memory", "by-column")
    )
    assert by_column == {**whole, "notes": [*whole["notes"], NOTE]}
    assert Path("by-column").read_text() == Path("in-memory").read_text()


def test_a_large_file_is_audited_and_rechecked_by_column_unasked(run, monkeypatch):
    save(x=[1.0, 2, 7], y=[3, 1, 2])
    assert NOTE not in run("audit p.parquet --size 2").stdout
    monkeypatch.setattr(columnwise, "usable_memory", lambda: 100)
    assert NOTE in run("audit p.parquet --size 2 --certificate c.json").stdout
    assert NOTE in run("recheck c.json p.parquet").stdout
    save(x=[1.0, 2, 7], y=[3, 1, 3])
    assert run("recheck c.json p.parquet").exit_code == 1


def test_a_file_that_changes_between_passes_is_refused(run):
    save(x=[1.0, 2, 7])
    data = read_by_column("p.parquet")
    os.utime("p.parquet", (0, 0))
    with pytest.raises(sc.InputError, match="changed"):
        sc.ColumnwiseAuditor(data)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("p.parquet --columns gap", "--drop-missing"),
        ("p.parquet --columns huge", "would round"),
        ("p.parquet --columns far", "beyond"),
        ("p.parquet --metric l2", "l1 only"),
        ("q.csv", "only a Parquet file"),
    ],
)
def test_bad_input_is_one_line(run, line, cause):
    save(gap=[1, np.nan], huge=[1, 2**53 + 1], far=[1, 1e80])
    Path("q.csv").write_text("x\n1\n")
    result = run(f"audit {line} --size 1 --by-column")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
