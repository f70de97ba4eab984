"""Proves a conjecture for all values of its parameters.

With the parameters fixed an attempt is linear and quick, and only a few of its clauses matter.
Those few are then refuted for all values at once. Where that fails, z3 names values at which more
clauses are needed.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from coreset_checks.engines.proof.attempts import Attempt, attempts
from coreset_checks.instances.parameters import Setting, settings
from coreset_checks.reporting.results import Result
from coreset_checks.smt.smtlib import Query, query_of
from coreset_checks.smt.z3_solver import Answer, Method, solve, solve_for_core
from coreset_theory import Verdict
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.logic import tree

METHODS: tuple[Method, ...] = ("nlsat", "smt", "shuffled")
MAX_ROUNDS = 12


@dataclass(frozen=True)
class Proof:
    """A query that z3 found unsatisfiable, and the axioms that it contains."""

    query: Query
    axioms: tuple[str, ...]

    def result(self, scope: str) -> Result:
        """The verdict `proved`, with the query as an SMT-LIB script."""
        smtlib = f"(set-logic QF_NRA)\n{self.query.text()}\n(check-sat)\n"
        return Result(Verdict.PROVED, scope, axioms=self.axioms, smtlib=smtlib)


def prove(conjecture: Conjecture, limits: Sequence[float]) -> Proof | None:
    """A proof, if one is found. What stays open is tried again at each longer time limit."""
    waiting: Iterator[_Refinement] = (_Refinement(conjecture, a) for a in attempts(conjecture))
    for seconds in limits:
        stuck = []
        for refinement in waiting:
            status = refinement.run(seconds)
            if status == "unsat":
                return refinement.proof()
            if status == "unknown":
                stuck.append(refinement)
        waiting = iter(stuck)
    return None


@dataclass
class _Refinement:
    """Counterexample-guided refinement: `core` grows until it is unsatisfiable for all values."""

    conjecture: Conjecture
    attempt: Attempt
    core: set[int] = field(default_factory=set)

    def run(self, seconds: float) -> Literal["sat", "unsat", "unknown"]:
        names, query = self.conjecture.parameters, self.attempt.query
        pending: list[Setting] = (
            [] if self.core else list(itertools.islice(settings(self.conjecture), 1))
        )
        for _ in range(MAX_ROUNDS):
            for setting in pending:
                fixed = solve_for_core(query, setting, 4 * seconds)
                if fixed.status == "sat":
                    return "sat"
                # No new clause means irrational values, or products of costs: use every clause.
                self.core |= fixed.core - self.core or set(range(len(query.clauses)))
            general = self._for_all_values(seconds)
            if general.status != "sat" or len(self.core) == len(query.clauses):
                return general.status
            pending = [{name: general.values.get(name, Fraction(0)) for name in names}]
        return "unknown"

    def proof(self) -> Proof:
        used = [name for index in sorted(self.core) if (name := self.attempt.clauses[index][1])]
        if tree.find(tree.Mixture, self.conjecture.matrix):
            used.append("the cost of a mix is the mix of the costs")
        return Proof(self._query(), tuple(dict.fromkeys(used)))

    def _query(self) -> Query:
        return query_of(*(self.attempt.clauses[index][0] for index in sorted(self.core)))

    def _for_all_values(self, seconds: float) -> Answer:
        clauses = self.attempt.clauses
        ranges = set(self.conjecture.parameters)
        self.core |= {
            index
            for index, (clause, axiom) in enumerate(clauses)
            if axiom is None
            and all(p.name in ranges for p in tree.find(tree.Parameter, clause.node))
        }
        text = self._query().text()
        answers = (solve(text, seconds, method) for method in METHODS)
        return next((answer for answer in answers if answer.status != "unknown"), Answer("unknown"))
