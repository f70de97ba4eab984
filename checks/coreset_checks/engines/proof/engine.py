"""Proves a claim for every size and every value of its parameters."""

from collections.abc import Iterator

from coreset_checks.engines.proof.lemmas import offer_of
from coreset_checks.engines.proof.theorems import theorem_of
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.logic import tree
from coreset_theory.proofs.wording import dependencies


def run(task: Task) -> Iterator[Result]:
    claim, conjecture = task.claim, task.conjecture
    proved = zip(claim.using, task.lemmas, strict=True)
    offers = [offer_of(claim, lemma.claim, lemma.given, theorem) for lemma, theorem in proved]
    limits = (0.1, 1.0, task.options.timeout / 6)
    if found := theorem_of(claim.id, conjecture, limits, offers):
        theorem, smtlib = found
        scope = f"{conjecture.space.description}, with any sets and parameters"
        if tree.is_arithmetic(conjecture.matrix):
            scope = "all real numbers"
        yield Result(
            Verdict.PROVED, scope, axioms=dependencies(theorem), smtlib=smtlib, proof=theorem
        )
