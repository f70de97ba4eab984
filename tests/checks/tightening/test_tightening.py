import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from coreset_checks import Result, tighten
from coreset_checks.tightening.search import PRECISION, narrow
from coreset_cli import main
from coreset_theory import Formula, Instance, Real, Verdict, claim, implies, stable, strong
from coreset_theory.evaluation.counterexample import still_refutes


@claim
def strong_is_stable(i: Instance, eps: Real, K: Real) -> Formula:
    return implies((0 < eps) & (eps <= Fraction(1, 5)) & strong(i, eps), stable(i, eps, K * eps))


def searched(verdict_at):
    def probe(variant):
        return Result(Verdict(verdict_at(variant.fixed["K"])), "its scope")

    return narrow(strong_is_stable, "K", {}, probe, PRECISION)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("constant", ["0", "1/7", "1", "19/6", "77/23", "37", "999", "-5/2"])
def test_a_simple_constant_is_hit_exactly_from_either_side(constant, sign):
    constant = Fraction(constant)
    bracket = searched(lambda K: "proved" if sign * (K - constant) >= 0 else "refuted")
    assert bracket.proved == bracket.best == constant
    assert 0 < sign * (constant - bracket.refuted) <= PRECISION
    assert bracket.safer == ("larger" if sign > 0 else "smaller")


def test_an_irrational_constant_is_bracketed():
    bracket = searched(lambda K: "proved" if K > 0 and K * K >= 2 else "refuted")
    assert bracket.refuted**2 < 2 < bracket.best**2
    assert bracket.best - bracket.refuted <= PRECISION


@pytest.mark.parametrize("wall", ["unknown", "vacuous", "error"])
def test_only_a_pass_counts_as_one(wall):
    bracket = searched(lambda K: "refuted" if K < 3 else wall if K < 5 else "proved")
    assert bracket.refuted < 3 and bracket.best >= 5
    assert searched(lambda K: wall).outcome == wall
    assert searched(lambda K: "refuted" if K < 3 else wall).best is None


def test_a_scope_is_not_called_a_proof():
    bracket = searched(lambda K: "refuted" if K < 3 else "holds-in-scope" if K < 10 else "proved")
    assert (bracket.best, bracket.proved) == (3, 10)
    assert bracket.summary.startswith("proved at K = 10, holds-in-scope at K = 3, refuted at")


def test_strong_gives_stable_with_four_and_no_less():
    bracket = tighten(strong_is_stable, "K")
    assert (bracket.proved, bracket.refuted) == (4, Fraction(3999, 1000))
    assert (bracket.beyond.text, bracket.beyond.result.verdict) == ("every K ≥ 4", "proved")
    counterexample = bracket.as_json()["refuted"]["counterexample"]
    assert still_refutes(strong_is_stable, counterexample)
    assert not still_refutes(strong_is_stable.fix(K=4), counterexample)


CLAIMS = """
from fractions import Fraction
from coreset_theory import *
@claim
def window(K: Real): return (K >= 1) & (K <= 50)
@claim
def narrow(K: Real): return implies((K >= 21) & (K <= 23), K >= 22)
@claim
def strict(K: Real): return K > 2
@claim
def always(K: Real): return K * K >= 0
@claim
def never(x: Real, K: Real): return x <= K
@claim
def empty(K: Real): return implies(K < K, K > 0)
@claim
def raises(K: Real): return K.nope
@claim
def square(eps: Real, K: Real):
    return implies((0 < eps) & (eps <= 1), (1 + eps) ** 2 <= 1 + K * eps)
"""


@pytest.fixture
def run(tmp_path):
    (file := tmp_path / "mine.py").write_text(CLAIMS)
    return lambda *options: CliRunner().invoke(
        main, ["tighten", str(file), "--parameter", "K", *map(str, options)]
    )


@pytest.mark.parametrize(
    ("name", "status", "text"),
    [
        ("window", 0, "it does not hold for every K ≥ 1"),
        ("always", 0, "proved for every K"),
        ("empty", 1, "nothing meets the hypotheses"),
        ("raises", 2, "mine.py:17: AttributeError"),
        ("missing", 2, "no claim named missing"),
        pytest.param(
            "narrow", 0, "proved at K = 22, refuted at K = 21.999", marks=pytest.mark.slow
        ),
        pytest.param("strict", 0, "proved for every K > 2", marks=pytest.mark.slow),
        pytest.param("never", 1, "no value tried works", marks=pytest.mark.slow),
    ],
)
def test_each_outcome_is_told_apart(run, name, status, text):
    outcome = run("--claim", name)
    assert text in outcome.output
    assert outcome.exit_code == status


def test_bad_options_are_refused(run):
    for options, text in [
        ((), "--claim"),
        (("--claim", "square", "--against", "x"), "choose from eps"),
    ]:
        outcome = run(*options)
        assert outcome.exit_code == 2 and text in outcome.output


@pytest.mark.slow
def test_the_curve_is_exact(run, tmp_path):
    assert "must end in" in run("--claim", "square", "--plot", tmp_path / "k.txt").output
    found = json.loads(run("--claim", "square", "--plot", tmp_path / "k.svg", "--json").stdout)
    curve = {Fraction(p["value"]): Fraction(p["proved"]["value"]) for p in found["curve"]}
    assert len(curve) == 5 and all(K == 2 + eps for eps, K in curve.items())
    assert (tmp_path / "k.svg").stat().st_size
