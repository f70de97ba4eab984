"""Counterexamples in the plane and among rankings, in each output."""

from fractions import Fraction

from coreset_checks.reporting.drawing import drawing
from coreset_checks.reporting.latex import latex
from coreset_checks.reporting.notebook import markdown
from coreset_checks.reporting.regression import regression_tests
from coreset_checks.reporting.results import Result
from coreset_checks.reporting.text import in_full
from coreset_theory import Points, Verdict, claim, exists
from coreset_theory.claims.conjecture import conjecture_of
from coreset_theory.evaluation.counterexample import replay, still_refutes
from coreset_theory.evaluation.example import Example


def medoid(P: Points):
    return exists(lambda p: P.cost(p) <= P.opt, among=P)


def refuted(statement, example):
    found = replay(conjecture_of(statement), example)
    return Result(Verdict.REFUTED, "replayed", found, id=statement.id)


def test_the_plane_is_drawn_with_its_optimal_center():
    statement = claim(space="l2")(medoid)
    square = tuple((Fraction(x), Fraction(y)) for x in (0, 1) for y in (0, 1))
    result = refuted(statement, Example(statement.space, square, {"P": [1] * 4}))
    plane = drawing([(statement, result)]).axes[0]
    marks = {each.get_label(): each.get_offsets().tolist() for each in plane.collections}
    assert marks["center of opt(P)"] == [[0.5, 0.5]]
    assert plane.get_aspect() == 1
    assert r"\tfrac{\sqrt{2}}{2}" in latex([result])


def test_rankings_are_shown_as_rankings_and_become_a_test(tmp_path):
    statement = claim(space="kendall")(medoid)
    voters = [(1, 0, 2, 3), (0, 2, 1, 3), (0, 1, 3, 2)]
    result = refuted(statement, Example.of_points(statement.space, 4, voters, {"P": [1] * 3}))
    assert "P = {b>a>c>d, a>c>b>d, a>b>d>c}" in in_full(result)
    assert "attained at a>b>c>d" in in_full(result)
    assert "array" not in latex([result]) + markdown(result)
    source = regression_tests([result], None, tmp_path)
    names = {"CLAIMS": {"medoid": statement}, "still_refutes": still_refutes}
    exec(source[source.index("def test_") :], names)
    names["test_1_medoid_is_false"]()
    assert "'members'" in source
