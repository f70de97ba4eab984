"""Proves claims about real numbers: identities with sympy, and everything else with z3."""

from collections.abc import Iterator

from coreset_checks.engines.proof.attempts import attempt
from coreset_checks.engines.proof.prover import Proof, prove
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import parts


def run(task: Task) -> Iterator[Result]:
    conjecture = task.conjecture
    if _is_identity(conjecture.body):
        proof = Proof(attempt(conjecture, set(), 1).query, ())
        yield proof.result("all real numbers: an identity, by sympy")
    elif found := prove(conjecture, (0.3, 2, task.options.timeout / 4)):
        yield found.result("all real numbers")


def _is_identity(node: tree.Node) -> bool:
    match node:
        case tree.Connective("implies", (_, conclusion)):
            return _is_identity(conclusion)
        case tree.Connective("and"):
            return all(map(_is_identity, parts("and", node)))
        case tree.Comparison("=="):
            from coreset_checks.smt.sympy_solver import is_identity  # half a second to import

            return is_identity(node)
    return False
