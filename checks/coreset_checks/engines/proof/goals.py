"""Proves a claim's goals, with multipliers where they can be found."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from coreset_checks.engines.proof.cases import certified, with_their_names
from coreset_checks.engines.proof.cores import Core, Refinement
from coreset_checks.engines.proof.lemmas import Lemmas
from coreset_checks.engines.proof.plans import Start, pools
from coreset_checks.engines.proof.pool import Pool
from coreset_checks.engines.proof.prover import cores, refinements
from coreset_checks.engines.proof.queries import Queries
from coreset_theory.proofs.facts import conjuncts
from coreset_theory.proofs.goals import Goal
from coreset_theory.proofs.proof import Refutation

MAX_UNCERTIFIED = 2
"""Cores without multipliers after which z3's word is taken."""
CERTIFYING = 1.4
"""Seconds that the search for one core's multipliers may take."""


class Prover:
    """Remembers each goal that it has tried, and z3's query for each that it has proved."""

    def __init__(self, lemmas: Lemmas, limits: Sequence[float]) -> None:
        self.lemmas, self.context, self.limits = lemmas, lemmas.context, limits
        self.queries = Queries(self.context)
        self.refutations: dict[Hashable, Refutation | None] = {}
        self.tried: set[tuple[Hashable, bool]] = set()
        self.cores: dict[Hashable, Core] = {}

    def prove(self, goal: Goal, hint: Start | None = None, deep: bool = True) -> Refutation | None:
        """A refutation of the goal's denial. `hint` adds steps that it will need."""

        def start(pool: Pool) -> None:
            self.lemmas.add_to(pool)
            if hint:
                hint(pool)

        key = self.key(goal)
        if self.refutations.get(key) is None and (key, deep) not in self.tried:
            self.tried.add((key, deep))
            candidates = pools(self.context, goal.denial, start, deep, self.lemmas.relax)
            self.refutations[key] = self.among(
                goal,
                refinements(self.queries, candidates),
                self.limits if deep else self.limits[:1],
            )
        return self.refutations[key]

    def key(self, goal: Goal) -> Hashable:
        """The same for a goal that is built twice, though its variables differ."""
        facts = self.context.facts
        return tuple(facts.key(fact) for _, fact in conjuncts(facts.normal_form(goal.denial)))

    def among(
        self, goal: Goal, candidates: Iterable[Refinement], limits: Sequence[float]
    ) -> Refutation | None:
        """The first refutation with multipliers, or else the first that z3 confirms."""
        confirmed: list[Core] = []
        tried = set()
        for core in cores(candidates, limits):
            if (core.steps, core.linear) not in tried:
                tried.add((core.steps, core.linear))
                if (refutation := certified(self.queries, core, CERTIFYING)) is not None:
                    return self._record(goal, core, refutation)
            if core.is_confirmed:
                confirmed.append(core)
            if confirmed and len(tried) >= MAX_UNCERTIFIED:
                break
        if not confirmed:
            return None
        steps = with_their_names(set(confirmed[0].steps), list(confirmed[0].pool.steps))
        return self._record(goal, confirmed[0], Refutation(steps, None))

    def _record(self, goal: Goal, core: Core, refutation: Refutation) -> Refutation:
        self.cores[self.key(goal)], self.refutations[self.key(goal)] = core, refutation
        return refutation
