import math

import numpy as np

import stable_coresets as sc

P, Q = [[0, 1], [2, 5], [3, 2], [7, 4]], [[0, 1], [7, 4], [3, 2]]


def test_a_given_reference_is_not_called_a_median():
    assert "the data's median" in str(sc.audit(P, Q))
    assert "the data's median" not in str(sc.audit(P, Q, reference=[9, 9]))


def test_intervals_round_outwards_in_text_and_in_a_notebook():
    assert repr(sc.Interval(0.12345678, 0.1234571)) == "[0.123456, 0.123458]"
    assert repr(sc.Bound(0.0, 0.5, np.array([1.0, 2]))) == "[0, 0.5], witness [1.0, 2.0]"
    typeset = sc.Interval(2.0**-30, math.inf)._repr_markdown_()
    assert typeset == r"$[9.31322 \times 10^{-10},\ \infty]$"


def test_a_users_names_stay_text():
    name = "<b>$x$</b>\x1b[2J"
    report = sc.audit([name, name, "b"], ["b"], metric=sc.TreeMetric([(name, "b")]))
    assert "<b>$x$</b>\\x1b[2J" in str(report)
    for page in (report._repr_markdown_(), report.strong._repr_markdown_()):
        assert "&#60;b&#62;" in page
        assert not any(raw in page for raw in ("<b>", "$x$", "\x1b"))
    assert r"| stable | $\eta \in [" in report._repr_markdown_()
