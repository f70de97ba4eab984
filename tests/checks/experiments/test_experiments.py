from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import stable_coresets as sc
from coreset_checks.experiments import find
from coreset_checks.experiments.l1_trials import MedianTrials
from coreset_checks.experiments.named.parity import restricted, two_groups
from coreset_checks.experiments.observations import relative_error
from coreset_checks.experiments.ranking_trials import ConsensusTrials
from coreset_checks.experiments.running import run_experiment
from coreset_checks.experiments.sources import ANIME, TAXI, DataFile, load
from coreset_checks.reporting.plotting import save_figure


@pytest.fixture(autouse=True)
def few_sizes(monkeypatch):
    for module in ("importance", "heuristics", "parity", "dimension"):
        monkeypatch.setattr(f"coreset_checks.experiments.named.{module}.SIZES", (3, 12))


@pytest.mark.parametrize(("name", "d"), [("1", 3), ("3", 4), ("4", 12)])
def test_errors_lie_between_zero_and_the_audit(name, d):
    experiment = find(name)
    tiny = [replace(source, n=300, d=d) for source in experiment.stand_ins]
    results = run_experiment(experiment, tiny, runs=1)
    assert all(0 <= row.error_min <= row.worst_upper + 1e-12 for row in results.rows)
    assert any(row.error_max > 0 for row in results.rows)
    assert all("stand-in" in row.data for row in results.rows)


def test_results_depend_on_the_seed_and_not_on_the_workers(tmp_path):
    experiment, sources = find("2"), [replace(ANIME, n=60, d=4)]
    results = run_experiment(experiment, sources, 2, 3)
    with ThreadPoolExecutor(2) as pool:
        assert run_experiment(experiment, sources, 2, 3, pool).rows == results.rows
    assert run_experiment(experiment, sources, 2, 4).rows != results.rows
    assert any(row.error_sd > 0 for row in results.rows)
    figure = experiment.figure(results)
    save_figure(figure, tmp_path / "figure.svg")
    [band] = figure.subfigs
    assert "stand-in" in band.get_suptitle()
    assert {"3", "10"} <= {label.get_text() for label in band.axes[0].get_xticklabels(which="both")}


def test_the_l1_error_is_equation_six():
    P = load(replace(TAXI, n=200, d=3)).points
    drawn = sc.sample(P, 9, seed=0)
    ours, best = (abs(P - np.median(Q, axis=0)).sum() for Q in (drawn.points, P))
    assert MedianTrials(P).trial("", drawn).error == pytest.approx(ours / best - 1)


def test_the_ranking_error_is_equation_six():
    def cost(center):
        places, own = P.argsort(axis=1), center.argsort()
        return ((places[:, :, None] < places[:, None]) != (own[:, None] < own)).sum()

    P = load(replace(ANIME, n=80, d=6)).points
    [trial] = ConsensusTrials(P, {"": sc.aggregate}).trials([3], np.random.default_rng(0))
    ours, best = (cost(sc.aggregate(Q).center) for Q in (sc.sample(P, 3, seed=0).points, P))
    assert 0 < trial.error == pytest.approx(ours / best - 1)


def test_only_rounding_counts_as_no_error():
    assert relative_error(0.3, 0.1 + 0.2) == relative_error(0, 0) == 0
    assert relative_error(0.999, 1) < 0


def test_restriction_keeps_the_order_and_groups_are_halves():
    generator = np.random.default_rng(0)
    assert restricted(np.array([[2, 0, 1]]), generator).tolist() == [[2, 0, 1]]
    assert restricted(np.arange(20)[None, ::-1], generator).tolist() == [list(range(15, -1, -1))]
    assert two_groups(np.array([3, 0, 1, 2]), 0, generator) == [1, 0, 0, 1]


def test_a_preflib_ballot_counts_once_for_each_voter(tmp_path):
    path = tmp_path / "a.soc"
    path.write_text("# NUMBER ALTERNATIVES: 3\n2: 3,1,2\n1: 1,2,3\n")
    assert load(DataFile.at(path, "kendall")).points.tolist() == [[2, 0, 1], [2, 0, 1], [0, 1, 2]]
