"""Refuses a claim whose hypotheses allow a term to have no value."""

from __future__ import annotations

from dataclasses import replace

from coreset_checks.engines.proof.prover import prove
from coreset_theory import InputError, Real
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.claims.sampling import DATA, SAMPLE
from coreset_theory.logic import tree
from coreset_theory.logic.domains import has_a_value, partial_operations, well_defined
from coreset_theory.logic.formulas import join
from coreset_theory.logic.notation import TEXT
from coreset_theory.proofs.context import over

LIMITS = (0.2, 2.0)
_REMEDIES = {
    "/": ("dividing by zero, at", "assume that it is not zero, or multiply out"),
    "sqrt": ("the root of a negative number, at", "assume that it is not negative"),
    "log": ("the logarithm of zero or less, at", "assume that it is positive"),
}


def refuse_undefined_terms(conjecture: Conjecture) -> None:
    """Each divisor, root, logarithm and importance must be proved to be in its range."""
    expectations = tree.find(tree.Expectation, conjecture.matrix)
    if operations := partial_operations(conjecture.matrix):
        general = _of_any_sample(conjecture) if expectations else conjecture
        if not prove(general.saying(well_defined(conjecture.matrix)), LIMITS, deep=True):
            raise InputError(_explanation(operations))
    importances = [e.importance for e in expectations]
    importances.append(conjecture.sampling.importance if conjecture.sampling else None)
    for importance in dict.fromkeys(importances):
        if isinstance(importance, tree.Average):
            _check_importance(conjecture, importance)


def _of_any_sample(conjecture: Conjecture) -> Conjecture:
    drawn = tree.Within(SAMPLE, tree.Support(DATA))
    sets = tuple(sorted({*conjecture.sets, "Q"}))
    return replace(conjecture, assumptions=(*conjecture.assumptions, drawn), sets=sets)


def _explanation(operations: list[tree.Node]) -> str:
    kinds = dict.fromkeys(operation.fields[0] for operation in operations)
    sentences = []
    for kind in kinds:
        arguments = dict.fromkeys(TEXT(o.children[-1]) for o in operations if o.fields[0] == kind)
        fault, remedy = _REMEDIES[kind]
        sentences.append(f"{fault} {' or '.join(arguments)}; {remedy}")
    return f"the hypotheses do not rule out {'; or '.join(sentences)}"


def _check_importance(conjecture: Conjecture, importance: tree.Average) -> None:
    """Only the hypotheses that are settled before the draw can make a draw possible."""
    settled = [h for h in conjecture.hypotheses if not h.is_drawn]
    settled = [h for h in settled if not tree.find(tree.Expectation, h)]
    conditions = [
        (
            has_a_value(importance),
            "may have no value at some point",
            "that each divisor is not zero",
        ),
        (over(importance, (Real(importance.body) >= 0).node), "may be negative", "that it is not"),
        ((Real(importance) > 0).node, "may be zero at every point", "i.opt_p > 0, or the like"),
    ]
    for condition, fault, remedy in conditions:
        wanted = tree.Connective("implies", (join("and", settled), condition))
        if not prove(conjecture.saying(wanted), LIMITS, deep=True):
            raise InputError(f"the importance {TEXT(importance.body)} {fault}; assume {remedy}")
