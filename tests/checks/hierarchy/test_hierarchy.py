import subprocess
import sys

import pytest

from coreset_checks import Arrow, Bracket, Hierarchy, Result, hierarchy
from coreset_checks.hierarchy.implications import BUILT_IN, MAX_K, Notion, implication
from coreset_checks.hierarchy.placement import _runnable, arrow
from coreset_checks.tightening.checker import Checker
from coreset_theory import InputError, Instance, Real, Verdict, definition, forall
from coreset_theory.evaluation.counterexample import still_refutes

NOTIONS = {notion.name: notion for notion in BUILT_IN}


def test_stable_is_weak_but_not_strong():
    down = arrow(NOTIONS["stable"], NOTIONS["weak"], Checker())
    assert down.summary == "proved at K = 1, refuted at K = 0.999"
    up = arrow(NOTIONS["stable"], NOTIONS["strong"], Checker())
    assert (up.constant, up.summary) == (None, "refuted even at K = 1000")
    claim = implication(NOTIONS["stable"], NOTIONS["strong"])
    assert still_refutes(claim, up.result.counterexample.as_json())


@pytest.mark.parametrize(
    "first", ["pass", "import coreset_checks.hierarchy", "import coreset_checks.hierarchy.plot"]
)
def test_the_name_is_the_function_whatever_is_imported_first(first):
    code = (
        f"{first}; from coreset_checks import hierarchy;"
        "from coreset_checks.hierarchy.placement import hierarchy as function;"
        "import coreset_checks.hierarchy.text;"
        "assert hierarchy is function is coreset_checks.hierarchy"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_only_definitions_are_placed():
    for wrong in (len, [len], "strong"):
        with pytest.raises(InputError, match="under @definition"):
            hierarchy(wrong)


def test_a_local_definition_reaches_the_workers():
    @definition
    def additive(i: Instance, eps: Real):
        return forall(lambda x: abs(i.cost_q(x) - i.cost_p(x)) <= eps * i.opt_p)

    claim = implication(Notion("additive", additive), NOTIONS["strong"])
    assert claim.location.startswith(__file__)
    assert Checker()(claim.fix(K=1)).verdict == "proved"
    assert _runnable(Notion("additive", additive), Checker()) == Notion("additive", additive)


def test_a_pass_in_a_scope_says_what_was_searched():
    result = Result(Verdict.IN_SCOPE, "4 points", late=("z3",))
    found = Hierarchy((Arrow("a$", "b", "l1", Bracket("a$ ⇒ b", "K", {MAX_K: result})),))
    assert "a$ ⇒ b (in ℓ1)" in repr(found)
    assert "scope: 4 points; time ran out for: z3" in repr(found)
    typeset = found._repr_markdown_()
    assert r"\Rightarrow" in typeset and "scope: 4 points" in typeset and "a$" not in typeset
