import math
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import sparse
from scipy.special import bdtr, bdtrc

import stable_coresets as sc
from stable_coresets.metrics import metric_for, metric_names
from stable_coresets.sampling.markov_line import MarkovLine, cuts_off_failures
from stable_coresets.sampling.planning import NEGATIVE_TYPE, paper_size, plan

TARGETS = [
    (F(1, 30), F(4, 5), F(1, 5)),
    (F(1, 100), F(1, 20), F(1, 4)),
    (F(1, 10), F(1, 5), F(99, 100)),
    (F(1, 1000), F(1, 2), F(1, 100)),
    (F(1), F(100), F(1, 2)),
]


def failures(eps, eta):
    """Points (σ², W) on the edge of the failures, found from pairs of centers on a line.

    With V_P = 1, F(y) = y² + 1 and G(y) = (y − σ)² + W. For each y, take the x with
    F(x) = (1 + η)·F(y), and the least W at which G(x) ≤ (1 + ε)·G(y).
    """
    sigma, y = np.geomspace(1e-4, 100, 2_000)[:, None], np.geomspace(1e-4, 1e3, 1_000)
    x = np.sqrt(float(1 + eta) * (y**2 + 1) - 1)
    W = ((x - sigma) ** 2 - float(1 + eps) * (y + sigma) ** 2).min(axis=1) / float(eps)
    return sigma[:, 0] ** 2, np.maximum(W, 0)


@pytest.mark.parametrize(("eps", "eta", "delta"), TARGETS)
def test_the_line_is_valid_and_no_line_is_better(eps, eta, delta):
    planned = plan(eps=eps, eta=eta, delta=delta)
    s, W = failures(eps, eta)
    assert (float(planned.line.a) * s + float(planned.line.b) * W).min() >= 1 - 1e-9
    assert planned.line.a / planned.size + planned.line.b <= delta
    slopes = np.linspace(float(eps / eta), float(delta), 60)[1:-1]
    best = min(((1 - b * W) / s).max() / (float(delta) - b) for b in slopes)
    assert planned.size <= math.ceil(best * 1.001)


def test_a_line_that_is_a_little_too_low_is_rejected():
    eps, eta, delta = TARGETS[0]
    line, less = plan(eps=eps, eta=eta, delta=delta).line, 1 - F(1, 10**9)
    assert cuts_off_failures(line, eps, eta)
    for a, b in [(less, 1), (1, less), (less, less)]:
        assert not cuts_off_failures(replace(line, a=line.a * a, b=line.b * b), eps, eta)
    # At ε = 0 and η = 3, failures begin at σ² = 9/16.
    assert cuts_off_failures(MarkovLine(F(16, 9), F(0), F(8, 5)), F(0), F(3))
    assert not cuts_off_failures(MarkovLine(F(16, 9) * less, F(0), F(8, 5)), F(0), F(3))


@pytest.mark.parametrize("multiplier", [F(1, 2), F(1), F(4), F(5)])
def test_a_multiplier_out_of_range_proves_nothing(multiplier):
    assert not cuts_off_failures(MarkovLine(F(100), F(1), multiplier), F(0), F(3))


def test_known_sizes():
    assert sc.sample_size(eps=0.2 / 6, eta=0.8, delta=0.2) == 81
    assert sc.sample_size(eps=0, eta=0.1, delta=0.2) == 2200  # 4(1 + η)/(δη²)
    assert sc.sample_size(eps=0.1, delta=0.25, dispersion=3) == 8 * 3 * 100
    assert sc.sample_size(eps=0.01, eta=0.05, delta=0.2 + 1e-12) > 10**20
    assert paper_size(plan(eps=0.2 / 6, eta=0.8), 11) == math.ceil(5000 * math.log(660))
    assert paper_size(plan(eps=0.2 / 6, eta=0.8, delta=0.1), 11) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"eps": 0.01, "eta": 0.05, "delta": 0.2}, "above eps/eta = 0.2.*--certify"),
        ({"eps": 0, "eta": 0.05, "delta": 0}, "--certify"),
        ({"eps": 0.1, "eta": 0.1}, "larger than eps"),
        ({"eps": 0.1, "eta": 1, "metric": "linf"}, "negative type"),
        ({"eps": 0.1, "eta": 1, "delta": 1}, "below 1"),
        ({"eps": math.nan, "eta": 1}, "finite"),
        ({"eps": 0.1}, "either"),
        ({"eps": 0.1, "eta": 1, "dispersion": 2}, "either"),
        ({"eps": 0.1, "dispersion": 0.5}, "at least 1"),
        ({"eps": 0, "dispersion": 2}, "exceed 0"),
    ],
)
def test_what_cannot_be_proved_is_refused(arguments, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.sample_size(**arguments)


def test_the_planner_and_the_metrics_agree_on_negative_type():
    for name in metric_names():
        assert (name in NEGATIVE_TYPE) == metric_for(name).negative_type


def star(d, mass):
    """The origin, and d unit vectors that share `mass`."""
    points = sparse.vstack([sparse.csr_array((1, d)), sparse.eye_array(d)], format="csr")
    return points, np.array([1 - mass] + [mass / d] * d)


def failure_count(family, d, size, trials):
    """A sample that the audit does not certify counts as a failure."""
    eps, eta, _ = TARGETS[0]
    masses = {"two points": 0.35, "outliers": 0.999 * float(eps / eta) / size, "simplex": 1}
    if family == "two points":
        P, weights = np.outer([0, 1], np.ones(d)), np.array([1 - masses[family], masses[family]])
    else:
        P, weights = star(d, masses[family])
    auditor, generator = sc.Auditor(P, weights=weights), np.random.default_rng(d)
    count, known = 0, {}
    for _ in range(trials):
        rows, times = np.unique(
            sc.sample(P, size, generator, weights=weights).indices, return_counts=True
        )
        key = rows.tobytes(), times.tobytes()
        if key not in known:
            known[key] = auditor.stable(P[rows], eps, coreset_weights=times, threshold=eta).upper
        count += known[key] > eta
    return count


@pytest.mark.slow
@pytest.mark.parametrize("d", [1, 10, 100, 10_000])
@pytest.mark.parametrize("family", ["two points", "outliers", "simplex"])
def test_failures_at_the_planned_size_stay_under_delta(family, d, record_property):
    eps, eta, delta = TARGETS[0]
    trials = 1000 if family == "outliers" else 150
    count = failure_count(family, d, sc.sample_size(eps=eps, eta=eta, delta=delta), trials)
    record_property("failures", f"{count}/{trials}")
    assert bdtr(count, trials, float(delta)) < 1e-6
    assert count > 0 or family != "outliers"


@pytest.mark.slow
@pytest.mark.parametrize(("family", "d", "size"), [("two points", 1, 4), ("simplex", 10_000, 1)])
def test_a_size_that_is_too_small_is_caught(family, d, size, record_property):
    trials = 400 if d == 1 else 40
    count = failure_count(family, d, size, trials)
    record_property("failures", f"{count}/{trials}")
    assert bdtrc(count - 1, trials, float(TARGETS[0][2])) < 1e-6
