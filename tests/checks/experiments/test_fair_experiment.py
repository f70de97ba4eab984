import numpy as np

from coreset_checks.experiments import find
from coreset_checks.experiments.fair import errors
from coreset_checks.experiments.running import run_experiment
from stable_coresets.io import Dataset


def test_the_stand_in_has_the_shape_of_adult():
    data = errors.stand_in()
    assert data.dataset.points.shape == (48_842, 6)
    assert len(set(data.groups @ 2 ** np.arange(9))) == 14


def test_it_runs_as_any_other_experiment(monkeypatch):
    monkeypatch.setattr(errors, "ATTACK_TRIALS", 5)
    X, sides = np.random.default_rng(0).normal(size=(60, 2)), np.eye(2)[np.arange(60) % 2]
    source = errors.GroupedSource("X", True, Dataset(X, (), False), sides, ("side",), ("a", "b"))
    results = run_experiment(find("fair"), [source], runs=1)
    assert {row.objective for row in results.rows} == {"k-median", "k-means"}
    assert all(
        row.attack_error <= row.bound + 1e-9 for row in results.rows if row.bound is not None
    )
