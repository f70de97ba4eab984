"""Searches for the tail bound by which a claim about a sample is proved."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from coreset_checks.engines.proof import plans, sizes
from coreset_checks.engines.proof.goals import Prover
from coreset_checks.engines.proof.markov import MarkovSearch
from coreset_checks.engines.proof.pool import Pool, comparisons
from coreset_theory.claims.sampling import DATA, POPULATION, SAMPLE, mentions_sample
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, term
from coreset_theory.logic.functions import log
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.goals import draw_of, goals
from coreset_theory.proofs.proof import InvalidProof, Step

MAX_SIZES = 4
MAX_FUNCTIONS = 3


def tail_bound(prover: Prover) -> tuple[bool, Step | None]:
    """Whether the goals were proved, and under which tail bound, if any was needed."""
    context = prover.context
    sampling = context.conjecture.sampling
    assert sampling
    try:
        for option in (sampling.size, sampling.probability):
            context.terms.polynomial(option)
        always = goals(context, None)
    except InvalidProof:  # the size is a Python function that needs plain numbers
        return False, None
    if all(prover.prove(goal, deep=False) is not None for goal in reversed(always)):
        return True, None
    at = sizes.settings(context.conjecture)
    searches = []
    for least in _least_sizes(prover, at):
        searches.append(search := MarkovSearch(prover, least))
        if (tail := search.run(fine=False)) is not None:
            return True, tail
    for tail in itertools.chain(_dkw(context, at), _hoeffding(context, at)):
        with suppress(InvalidProof):
            condition, last = goals(context, tail)
            if prover.prove(last, deep=tail.rule == "dkw") and prover.prove(condition):
                return True, tail
    for search in searches:
        if (tail := search.run(fine=True)) is not None:
            return True, tail
    return False, None


def _least_sizes(prover: Prover, at: list[sizes.Values]) -> Iterator[sizes.LeastSize]:
    """Those of the guesses that are proved to be positive and at most the size."""
    sampling = prover.context.conjecture.sampling
    assert sampling
    draws = prover.context.draws.node
    seen = set()
    guesses = sizes.least_sizes(draws if isinstance(draws, tree.Constant) else sampling.size, at)
    for least in itertools.islice(guesses, MAX_SIZES):
        logs = tuple(argument for _, argument in least.floors)
        shape = frozenset(prover.context.terms.polynomial(least.term).keys()), logs
        if shape not in seen:
            goal = goals(prover.context, Step("markov", (least.term,)))[0]
            if prover.prove(goal, least.hint) is not None:
                seen.add(shape)
                yield least


def _slacks(context: Context, events: Real, at: list[sizes.Values]) -> Iterator[tree.Node]:
    """The least multiples θ of the claim's scales at which 2mθ² ≥ ln(events/δ) seems to hold."""
    sampling = context.conjecture.sampling
    assert sampling
    size = sampling.size
    if isinstance(size, tree.Function) and size.name == "ceil":
        size = size.argument
    for scale in (*plans.scales(context)[:2], term(1)):
        room = 2 * Real(size) * Real(scale) ** 2 / log(events / draw_of(context).delta)
        least = sizes.least_value(room.node, at)
        if least and 1e-6 < least < 1e12:
            factor = 1 / math.sqrt(least)
            multiple = Fraction(factor).limit_denominator(200)
            if abs(multiple - factor) > 1e-9:
                multiple = Fraction(math.ceil(factor * 1000), 1000)
            yield scale if multiple == 1 else (multiple * Real(scale)).node


def _dkw(context: Context, at: list[sizes.Values]) -> Iterator[Step]:
    sampling = context.conjecture.sampling
    if sampling and POPULATION["d"] in tree.walk(sampling.size):
        for slack in itertools.islice(_slacks(context, 2 * Real(POPULATION["d"]), at), 1):
            yield Step("dkw", (slack,))


def _hoeffding(context: Context, at: list[sizes.Values]) -> Iterator[Step]:
    for function in itertools.islice(sampled_functions(context), MAX_FUNCTIONS):
        # A center that the denial names depends on the draw, so all must be covered at once.
        chosen = [c for c in function.free if c not in context.conjecture.centers]
        chosen = [c for c in chosen if isinstance(c, tree.Variable)]
        variables = {c: tree.Variable(c.name, -6, k=c.k) for c in chosen}  # type: ignore[attr-defined]
        general = tree.substitute(function, variables)  # type: ignore[arg-type]
        for sides in (1, 2):
            events = (
                sides * Real(POPULATION["space_size"]) ** len(chosen)
                if chosen
                else Real(term(sides))
            )
            for slack in _slacks(context, events, at):
                yield Step("hoeffding", (general, slack, term(sides), *variables.values()))


def sampled_functions(context: Context) -> Iterator[tree.Average]:
    """For each comparison in the denial, the f whose average on Q it says is small."""
    pool = Pool(context, goals(context, None)[-1].denial)
    pool.name_witnesses()
    pool = plans.instantiated(pool, 1) if not pool.steps else pool
    p, terms = tree.Variable("p", -4, k=1), context.terms
    seen = set()
    points = [tree.Variable(name, k=1) for name in ("a′′", "b′′")]
    pool.instantiate(points, only=True)
    for form in pool.forms:
        for comparison in comparisons(form):
            parts = []
            for monomial, coefficient in context.facts.gap(comparison).items():
                drawn = [atom for atom in monomial if mentions_sample(terms.atoms[atom])]
                if len(drawn) == 1 and isinstance(average := terms.atoms[drawn[0]], tree.Average):
                    rest = terms.term({tuple(a for a in monomial if a != drawn[0]): -coefficient})
                    if average.points == SAMPLE:
                        parts.append(
                            Real(rest) * Real(tree.substitute(average.body, {average.variable: p}))
                        )
            body = terms.term(poly.add(terms.polynomial(part.node) for part in parts))
            if parts and body not in seen and not mentions_sample(body):
                seen.add(body)
                yield tree.Average(DATA, p, body)
