import json
from pathlib import Path

import duckdb
import pytest

from stable_coresets.io import ReadOptions, read_grouped

DATA = "x,sex,band\n0,f,1\n2,f,2\n10,m,2\n12,m,1\n"


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, text=DATA):
        Path("data.csv").write_text(text)
        return coresets("fair data.csv", *arguments.split())

    return run


def test_labels_and_json(run):
    options = "--objective means --slack 0 --json --output out.csv"
    found = json.loads(run(f"--groups sex,band -k 2 {options}").output)
    assert found["columns"] == ["x"]
    assert [group["name"] for group in found["groups"]] == ["sex=f", "sex=m", "band=1", "band=2"]
    assert (found["cost"], found["balance"], found["rounding"]) == (pytest.approx(25), 1, 12)
    assert Path("out.csv").read_text().split() == [
        "row,cluster",
        *(f"{k},{j}" for k, j in enumerate(found["labels"], 1)),
    ]


@pytest.mark.slow
def test_the_plot_names_the_groups(run):
    assert run("--groups sex,band -k 2 --plot out.svg").exit_code == 0
    assert "band=2" in Path("out.svg").read_text()


def test_own_shares_reach_the_solver(run):
    report = run("--groups sex -k 2 --columns x --share sex=f 0 1 --share sex=m 0 1").output
    assert "average cost: 1\nbalance: 0.0000" in report
    assert "missed by more than 0 rows (guaranteed: 8)" in report


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("--share sex=f 0.6 0.9", DATA, "infeasible: group 'sex=f' is 0.5 of the data"),
        ("--groups race", DATA, "no column 'race'"),
        ("--share sex=x 0 1", DATA, "'sex=x' is empty or unknown"),
        ("--weights w", "x,sex,w\n0,f,1\n1,f,1\n2,m,0\n", "'sex=m' is empty"),
        ("--drop-missing", "x,sex\n0,f\n1,f\n,m\n", "'sex=m' is empty"),
        ("", "x,sex\n0,\n1,\n", "2 of 2 rows have a missing"),
        ("", DATA + "3,,1\n", "first data row 5"),
        ("-k 5", DATA, "above the number of distinct points, 4"),
        ("--plot out.txt", DATA, "must end in"),
        ("--output data.csv", DATA, "data.csv"),
    ],
)
def test_bad_input(run, arguments, text, cause):
    usual = [option for option in ("--groups sex", "-k 2") if option.split()[0] not in arguments]
    outcome = run(" ".join([*usual, arguments]), text)
    assert outcome.exit_code == 2
    assert cause in outcome.output


@pytest.mark.parametrize("name", ["data.csv", "data.parquet"])
def test_groups_stay_with_their_rows(tmp_path, name):
    rows = "(1, 'b', 5), (NULL, 'a', 6), (3, NULL, 7), (4, 'a', 8), (5, 'None', 9)"
    duckdb.sql(f"COPY (FROM (VALUES {rows}) t(x, g, w)) TO '{tmp_path / name}'")
    read = read_grouped(tmp_path / name, ["G"], ReadOptions(weights="w", drop_missing=True))
    assert read.points.tolist() == [[1], [4], [5]]
    assert [read.names[g] for g in read.groups.argmax(axis=1)] == ["g=b", "g=a", "g=None"]
    assert (read.data.weights.tolist(), read.data.dropped_rows) == ([5, 8, 9], 2)
