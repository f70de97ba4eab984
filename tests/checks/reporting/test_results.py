from dataclasses import replace

import pytest

from coreset_checks import check
from coreset_theory import Points, claim


@claim
def false(P: Points):
    return P.opt <= 0


@pytest.fixture(scope="module")
def refuted():
    return check(false)


def test_a_result_is_not_a_truth_value(refuted):
    with pytest.raises(TypeError, match="compare its verdict"):
        assert refuted


def test_a_result_prints_as_the_command_does(refuted):
    assert repr(refuted).startswith("false   refuted   by ")
    assert "opt(P) = 1/2  >  0" in str(refuted)


def test_a_notebook_typesets_the_mathematics_and_not_the_users_text(refuted):
    shown = replace(refuted, id="<b>$x$</b> [a](b)")._repr_markdown_()
    assert r"\tfrac{1}{2}" in shown
    assert not any(markup in shown for markup in ("<b>", "$x$", "[a]"))
