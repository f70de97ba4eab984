import json
import re
from fractions import Fraction
from functools import partial

import pytest

from coreset_checks import tighten
from coreset_checks.loading import claims_in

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
def run(coresets, tmp_path):
    (tmp_path / "mine.py").write_text(CLAIMS)
    return partial(coresets, "tighten --parameter K", tmp_path / "mine.py")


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


def test_python_prints_what_the_command_does(run, tmp_path):
    def untimed(text):
        return re.sub(r"\(\S+ s\)", "", text).strip()

    claims = {claim.id: claim for claim in claims_in(tmp_path / "mine.py")}
    printed = run("--claim", "always").stdout
    assert untimed(repr(tighten(claims["always"], "K"))) == untimed(printed)
