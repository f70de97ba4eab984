import csv
import json
from pathlib import Path

import numpy as np
import pytest

import stable_coresets as sc
from coreset_checks.experiments.fair import errors
from coreset_checks.experiments.named import dimension


def test_every_output_names_the_file(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dimension, "SIZES", (3, 12))
    Path("=a.csv").write_text("x,name\n" + "".join(f"{k * k},n{k}\n" for k in range(40)))
    printed = json.loads(
        coresets("experiment", "4", "--data", "=a.csv", "--runs", "2", "--json").stdout
    )
    assert printed == json.loads(Path("results/experiment-4.json").read_text())
    [data] = printed["data"]
    assert (data["name"], data["stand_in"], list(data["skipped_columns"])) == (
        "=a.csv",
        False,
        ["name"],
    )
    table = list(csv.DictReader(Path("results/experiment-4.csv").read_text().splitlines()))
    assert {row["data"] for row in table} == {"'=a.csv"}
    assert [float(r["error_mean"]) for r in table] == [r["error_mean"] for r in printed["rows"]]
    assert Path("results/experiment-4.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("9", "no experiment"),
        ("1 --runs 0", "number of runs"),
        ("1 --data absent.csv", "absent.csv"),
        ("1 --transpose", "go with --data"),
        ("1 --output a.csv", "cannot make the folder"),
        ("1 --data a.csv --weights w", "has weights"),
        ("1 --data a.csv --data a.csv", "twice"),
        ("2 --data a.soi", "unranked"),
    ],
)
def test_bad_input(coresets, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("x,w\n1,2\n3,4\n")
    Path("a.soi").write_text("# NUMBER ALTERNATIVES: 3\n2: 3\n")
    outcome = coresets("experiment", *arguments.split())
    assert outcome.exit_code == 2
    assert cause in outcome.stderr


def test_the_fair_experiment_on_a_file(coresets, tmp_path, monkeypatch):
    monkeypatch.setattr(errors, "ATTACK_TRIALS", 20)
    X, sides = np.random.default_rng(0).normal(size=(150, 2)), np.arange(150) % 2
    file = tmp_path / "a$^$.csv"
    file.write_text(
        "x,y,side\n" + "".join(f"{x},{y},{s}\n" for (x, y), s in zip(X, sides, strict=True))
    )
    outcome = coresets(
        "experiment --output",
        tmp_path,
        "fair",
        "--data",
        str(file),
        "--groups",
        "side",
        "--runs",
        "2",
    )
    assert outcome.exit_code == 0, outcome.output
    assert str(file) in outcome.stdout
    assert str(file) in (tmp_path / "experiment-fair.csv").read_text()
    record = json.loads((tmp_path / "experiment-fair.json").read_text())
    assert record["data"][0]["groups"] == ["side=0", "side=1"]
    assert len({(row["objective"], row["series"]) for row in record["rows"]}) == 4
    row = record["rows"][0]
    witness = row["witness"]
    cost = sc.fair_cost(X, np.eye(2)[sides], witness["centers"], witness["quotas"])
    assert 0 < row["attack_error"] == pytest.approx(abs(witness["coreset_cost"] / cost - 1))
    assert row["attack_error"] <= row["bound"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fair --groups a", "go together"),
        ("fair --data a.csv", "go together"),
        ("fair --data a.csv --data b.csv --groups a", "one --data"),
        ("fair --data missing.csv --groups a", "missing.csv"),
        ("1 --groups a", "--groups goes with"),
    ],
)
def test_bad_groups(coresets, tmp_path, arguments, cause):
    outcome = coresets("experiment --output", tmp_path, *arguments.split())
    assert outcome.exit_code == 2
    assert cause in outcome.output
