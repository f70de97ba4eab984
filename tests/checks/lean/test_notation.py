"""The Lean text means what the formula does, on one small instance in the plane."""

import itertools
from fractions import Fraction

import pytest

from coreset_checks.lean.export import library
from coreset_checks.lean.notation import Notation
from coreset_checks.ledger import statements
from coreset_theory import Real, l1_pair, maximum, minimum, value_of
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term

ROWS = [
    *["prop-2.1a", "prop-2.1b", "thm-3.1", "thm-3.1-tight", "thm-5.5-step-radius", "lemma-4.6"],
    *["energy-identity", "energy-rcda", "energy-strong", "dimension-free-variance", "merge"],
    *["dimension-free-circle", "dimension-free-markov", "median-sensitivity", "prop-5.1"],
]
INSTANCE = l1_pair([(0, 0), (1, 3), (4, 1)], [(0, 0), (4, 1)], [2, 2, 3], [2, 1], median=(1, 1))
IN_LEAN = """namespace Coreset
abbrev R := Rat
abbrev n := 2
def at_ (a b : R) : Fin n → R := fun i => if i = 0 then a else b
def P : Points R (Fin n → R) := [(2 / 7, at_ 0 0), (2 / 7, at_ 1 3), (3 / 7, at_ 4 1)]
def Q : Points R (Fin n → R) := [(2 / 3, at_ 0 0), (1 / 3, at_ 4 1)]
def μ := at_ 1 1
def median_Q_ := at_ 0 0
"""
P, Q = tree.Set("P"), tree.Set("Q")


def closed_terms(id):
    """Each side of a comparison, at fixed numbers, with its centers averaged over P."""
    claim = conjecture_of(*statements([id]))
    values = {tree.Parameter(p): term(Fraction(2, 3 + i)) for i, p in enumerate(claim.parameters)}
    values |= dict(zip(map(tree.Set, claim.sets), itertools.cycle([P, Q]), strict=False))
    for comparison in tree.find(tree.Comparison, claim.matrix):
        for side in comparison.children:
            side = tree.substitute(side, values)
            for center in side.free:
                side = tree.Average(P, center, side) if type(center) is tree.Variable else side
            if not tree.find(tree.Share, side) and not tree.find(tree.Allowed, side):
                yield side


def test_numerals_are_never_natural_numbers():
    text = Notation().formula((Real(term(1)) - Fraction(4, 5) > Real(term(2)) / 3).node)
    assert text == "(1 - (4 / 5) : R) > 2 / 3"


@pytest.mark.slow
def test_terms_have_the_same_values(lean):
    a, b = Real(term(Fraction(-2, 3))), Real(term(5))
    nested = [
        a - (b - a),
        a / (b / a),
        -(a**2),
        (-a) ** 3,
        maximum(a, b, 1) - minimum(1, abs(a), b),
    ]
    terms = dict.fromkeys(
        [*(t.node for t in nested), *(t for id in ROWS for t in closed_terms(id))]
    )
    assert len(terms) > 60
    notation = Notation(in_l1=True)
    notation.declared = {P, Q, tree.Median(P, ()), tree.Median(Q, ())}
    data = {P: INSTANCE.P.node, Q: INSTANCE.Q.node, tree.Median(P, ()): INSTANCE.median.node}
    values = {notation.term(t): value_of(Real(tree.substitute(t, data))) for t in terms}
    values["share P ((0 : Fin n), (1 : R))"] = Fraction(4, 7)
    values["expectation P 2 fun S => meanDistance (l1 R n) S S"] = (
        value_of(INSTANCE.P.mean_distance(INSTANCE.P)) / 2
    )
    claims = [f"example : ({t}) = ({v} : R) := by decide +kernel" for t, v in values.items()]
    wrong = "theorem wrong : cost (l1 R n) P μ = 0 := by decide +kernel"
    text = "\n".join([library("Definitions"), IN_LEAN, *claims, wrong])
    errors = [line for line in lean(text).stdout.splitlines() if ": error" in line]
    assert len(errors) == 1, errors
    assert f":{len(text.splitlines())}:" in errors[0]


@pytest.mark.slow
def test_the_standing_hypotheses_can_be_met(lean):
    met = """
example : IsMetric (l1 R n) := l1_is_metric R n
example : IsSet P := ⟨by decide +kernel, by decide +kernel⟩
example : Within Q (support P) := by
  rintro p ⟨w, _ | ⟨_, _ | ⟨_, ⟨⟩⟩⟩⟩
  · exact ⟨_, .head _⟩
  · exact ⟨_, .tail _ (.tail _ (.head _))⟩
example : IsMedian (l1 R n) [(1, μ)] μ := fun x => by
  simp only [cost, avg_single, (l1_is_metric R n).self]
  exact dist_nonneg (l1_is_metric R n) μ x
"""
    parts = map(library, ["Definitions", "Numbers", "Averages", "L1"])
    outcome = lean("\n".join([*parts, IN_LEAN, met]))
    assert outcome.returncode == 0, outcome.stdout
