"""Turns a solver's proof into a verdict, once the hypotheses are known to be satisfiable."""

from __future__ import annotations

from dataclasses import replace

from coreset_checks.engines.proof.prover import Proof
from coreset_checks.engines.task import Task
from coreset_checks.engines.vacuity import satisfiability
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict


def conclude(task: Task, proof: Proof, scope: str) -> Result:
    """`proved`, unless the proof may hold only because nothing meets the hypotheses."""
    met = satisfiability(task.conjecture, task.seed)
    if met.impossible:
        return Result(Verdict.VACUOUS, met.note, axioms=met.impossible.axioms)
    if not met.met:
        return Result(
            Verdict.UNKNOWN, f"it follows from the axioms, but may be vacuous: {met.note}"
        )
    smtlib = f"(set-logic QF_NRA)\n{proof.query.text()}\n(check-sat)\n"
    notes = (met.note,) if task.conjecture.hypotheses else ()
    result = Result(Verdict.PROVED, scope, axioms=proof.axioms, smtlib=smtlib, notes=notes)
    return confirmed(result, task.timeout / 2) if task.thorough else result


def confirmed(result: Result, seconds: float) -> Result:
    """A proof stays one only if cvc5 agrees."""
    from coreset_checks.smt.cvc5_solver import second_opinion

    assert result.smtlib
    match second_opinion(result.smtlib, seconds):
        case "unsat":
            return replace(result, notes=(*result.notes, "cvc5 confirms the proof"))
        case "sat":
            return Result(Verdict.ERROR, "cvc5 rejects the proof, which is a bug; please report it")
    return Result(Verdict.UNKNOWN, "it has a proof, but cvc5 did not confirm that in time")
