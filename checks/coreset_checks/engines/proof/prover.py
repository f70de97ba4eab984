"""Refutes one denial: pool after pool, until one has a core."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from coreset_checks.engines.proof.cores import MAX_CURVED_CLAUSES, Core, Refinement
from coreset_checks.engines.proof.plans import instantiated, pools, with_bodies
from coreset_checks.engines.proof.pool import Pool
from coreset_checks.engines.proof.queries import Queries
from coreset_checks.engines.proof.tactics import signs_and_definitions
from coreset_checks.smt.smtlib import Query
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.facts import negated
from coreset_theory.proofs.rules import rules


@dataclass(frozen=True)
class Truth:
    """That z3 found a side condition true, and from which rules."""

    axioms: tuple[str, ...]


def cores(waiting: Iterable[Refinement], limits: Sequence[float]) -> Iterator[Core]:
    """Each core that is found. What z3 leaves open is tried again at each longer time limit."""
    for seconds in limits:
        unconfirmed = []
        for refinement in waiting:
            core = refinement.run(seconds)
            if core is not None:
                yield core
            if core is not None and not core.is_confirmed:
                unconfirmed.append(refinement)
            elif core is None and not refinement.linear and refinement.model is None:
                unconfirmed.append(Refinement(refinement.queries, refinement.pool, linear=False))
        waiting = unconfirmed


def refinements(queries: Queries, candidates: Iterable[Pool]) -> Iterator[Refinement]:
    """For each pool the linear query and then, if it says more and is small, the exact one."""
    for pool in candidates:
        linear = Refinement(queries, pool, linear=True)
        yield linear
        if len(linear.clauses) <= MAX_CURVED_CLAUSES and queries.is_curved(pool.forms):
            yield Refinement(queries, pool, linear=False)


def prove(
    conjecture: Conjecture,
    limits: Sequence[float],
    deep: bool = False,
    most_pools: int | None = None,
) -> Truth | None:
    """Whether the formula holds of every instance, on z3's word. It is for side conditions."""
    context = Context(conjecture)
    candidates = itertools.islice(
        pools(context, negated(conjecture.matrix), lambda _: None, deep), most_pools
    )
    for core in cores(refinements(Queries(context), candidates), limits):
        if core.is_confirmed:
            return Truth(tuple(dict.fromkeys(rules()[step.rule].title for step in core.steps)))
    return None


def screening(conjecture: Conjecture, with_triangles: bool) -> Query:
    """A query that has no model at those values of the parameters at which a short proof exists."""
    context = Context(conjecture)
    pool = Pool(context, negated(conjecture.matrix))
    pool.name_witnesses()
    pool = instantiated(pool, 1)
    pool = signs_and_definitions(with_bodies(pool) if with_triangles else pool)
    queries = Queries(context)
    return queries.query(pool.forms, linear=not queries.is_curved(pool.forms) or with_triangles)
