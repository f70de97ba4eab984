"""Proves a whole conjecture, and has the checker confirm the proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from coreset_checks.engines.proof.goals import Prover
from coreset_checks.engines.proof.lemmas import Lemmas, Offer
from coreset_checks.engines.proof.sampling import tail_bound
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term
from coreset_theory.proofs.checker import confirm
from coreset_theory.proofs.context import number
from coreset_theory.proofs.goals import all_goals, covering
from coreset_theory.proofs.proof import Refutation, Step, Theorem


def theorem_of(
    id: str, conjecture: Conjecture, limits: Sequence[float], offered: Sequence[Offer] = ()
) -> tuple[Theorem, str] | None:
    """A confirmed theorem, and its goals as an SMT-LIB script in which each is unsatisfiable."""
    prover = Prover(Lemmas(conjecture, offered), limits)
    if prover.context.importance and prover.prove(covering(prover.context), deep=False):
        prover = Prover(Lemmas(conjecture, offered, covers=True), limits)  # the moments are simpler
    tail: Step | None = None
    if conjecture.sampling is not None:
        proved, tail = tail_bound(prover)
        if not proved:
            return None
    wanted = all_goals(prover.context, tail)
    refutations = [refutation for goal in wanted if (refutation := prover.prove(goal)) is not None]
    if len(refutations) < len(wanted):
        return None
    steps = (step for refutation in refutations for step in refutation.steps)
    used = sorted({number(step.arguments[0]) for step in steps if step.rule == "lemma"})
    lemmas = [_proved(prover.lemmas.offers[index], limits) for index in used]
    if None in lemmas:
        return None
    renumbered = tuple(_renumbered(refutation, used) for refutation in refutations)
    theorem = Theorem(
        id, conjecture, renumbered, tail, tuple(filter(None, lemmas)), prover.context.covers
    )
    confirm(theorem, arithmetic=theorem.is_certified)
    queries = (prover.cores[prover.key(goal)].query for goal in wanted)
    scripts = (
        f"{prover.queries.legend(q)}(set-logic QF_NRA)\n{q.text()}\n(check-sat)\n" for q in queries
    )
    return theorem, "(reset)\n".join(scripts)


def _proved(offer: Offer, limits: Sequence[float]) -> Theorem | None:
    if offer.theorem is not None:
        return offer.theorem
    found = theorem_of(offer.id, offer.conjecture, limits)
    return found[0] if found else None


def _renumbered(refutation: Refutation, used: list[int]) -> Refutation:
    """With each lemma's place in the list of those that were used."""

    def moved(step: Step) -> Step:
        if step.rule != "lemma":
            return step
        place: tree.Node = term(used.index(number(step.arguments[0])))
        return replace(step, arguments=(place, *step.arguments[1:]))

    return replace(refutation, steps=tuple(map(moved, refutation.steps)))
