"""`coresets experiment fair`, and the log axes that it draws."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

import stable_coresets as sc
from coreset_checks.experiments.fair import errors
from coreset_checks.reporting.plotting import new_figure, save_figure
from coreset_cli import main


def run(folder, *arguments):
    return CliRunner().invoke(main, ["experiment", *arguments, "--output", str(folder)])


def test_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(errors, "ATTACK_TRIALS", 20)
    X, sides = np.random.default_rng(0).normal(size=(150, 2)), np.arange(150) % 2
    file = tmp_path / "a$^$.csv"
    file.write_text(
        "x,y,side\n" + "".join(f"{x},{y},{s}\n" for (x, y), s in zip(X, sides, strict=True))
    )
    outcome = run(tmp_path, "fair", "--data", str(file), "--groups", "side", "--runs", "2")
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


def test_the_stand_in_has_the_shape_of_adult():
    data = errors.stand_in()
    assert data.dataset.points.shape == (48_842, 6)
    assert len(set(data.groups @ 2 ** np.arange(9))) == 14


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
def test_bad_requests(tmp_path, arguments, cause):
    outcome = run(tmp_path, *arguments.split())
    assert outcome.exit_code == 2
    assert cause in outcome.output


def test_log_axes_have_plain_labels(tmp_path):
    figure = new_figure(3, 2)
    axes = figure.add_subplot()
    axes.loglog([0.01, 1000], [200, 700])
    axes.set_xticks([0.01, 1000])
    save_figure(figure, tmp_path / "log.svg")
    assert "mathdefault" not in (tmp_path / "log.svg").read_text()
    assert "0.01" in [label.get_text() for label in axes.get_xticklabels()]
    assert "300" in [label.get_text() for label in axes.get_yticklabels(minor=True)]
