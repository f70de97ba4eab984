"""Steps for general averages, roots, couplings, unions of centers and expectations."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from coreset_checks.engines.proof import tactics
from coreset_checks.engines.proof.pool import Pool
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, term
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.context import value_at
from coreset_theory.proofs.polynomials import Polynomial

MAX_ROOTS = 5
MAX_NESTED = 3
_POINT = tree.Variable("p", -4, k=1)


def atoms_of(pool: Pool) -> list[tree.Node]:
    """The atoms of the pool's comparisons, and those under their roots and inverses."""
    terms = pool.context.terms
    pending = {atom for gap in pool.gaps() for atom in poly.variables(gap)}
    found = []
    while pending:
        pending.remove(number := max(pending))
        found.append(atom := terms.atoms[number])
        if isinstance(atom, tree.Function | tree.Arithmetic):
            for child in atom.children:
                pending |= poly.variables(terms.polynomial(child))
    return found


def cauchy_schwarz(pool: Pool) -> None:
    """For each function whose square is averaged, with 1 and with each other such function."""
    roots: dict[tree.Node, list[tree.Node]] = {}
    for atom in atoms_of(pool):
        if not (isinstance(atom, tree.Average) and isinstance(atom.points, tree.Set)):
            continue
        if (root := _root(pool, atom)) is not None:
            roots.setdefault(atom.points, [term(1)]).append(root)
    for points, functions in roots.items():
        for f, g in itertools.combinations(functions[:MAX_ROOTS], 2):
            pool.add(
                "cauchy_schwarz", tree.Average(points, _POINT, f), tree.Average(points, _POINT, g)
            )
    for a, b in itertools.combinations_with_replacement(pool.sets, 2):
        if tree.find(tree.MeanDistance, pool.denial) and {1, 2} <= tactics.spoken_powers(pool):
            inner = pool.context.between(b, _POINT)
            pool.add(
                "cauchy_schwarz",
                tree.Average(a, _POINT, inner.node),
                tree.Average(a, _POINT, term(1)),
            )
            spread = Real(tree.Distance(_POINT, other := tree.Variable("q", -7, k=1))) - inner
            pool.add(
                "nonnegative", tree.Average(a, _POINT, tree.Average(b, other, (spread**2).node))
            )


def _root(pool: Pool, average: tree.Average) -> tree.Node | None:
    """f, if this is the average of f²."""
    terms = pool.context.terms
    body = terms.polynomial(value_at(average, _POINT).node)
    if len(body) != 1:
        return None
    counts = Counter(next(iter(body)))
    if any(count % 2 for count in counts.values()):
        return None
    half = tuple(sorted(a for a, count in counts.items() for _ in range(count // 2)))
    return terms.term({half: Fraction(1)})


def outer_points(pool: Pool) -> Iterator[Pool]:
    """For each nested average that the claim writes, a point on either side of it.

    Only the outer average is opened, so that the inner ones stay whole at that point.
    """
    inner_kinds = (tree.Average, tree.Cost)
    for average in tree.find(tree.Average, pool.context.conjecture.body)[:MAX_NESTED]:
        if not any(isinstance(node, inner_kinds) for node in tree.walk(average.body)):
            continue
        for sign in (-1, 1):
            opened = pool.copy()
            signed = replace(average, body=(sign * Real(average.body)).node)
            name = opened.new_name(tree.Variable("p", k=1))
            if opened.add("witness_point", signed, names=[name]) is not None:
                yield opened


def minkowski(pool: Pool) -> None:
    """Between each three bodies, and along each optimal coupling that the claim speaks of."""
    bodies = tactics.whole_bodies(pool, [*pool.sets, *pool.points])[:5]
    moved = [{w.first, w.second} for w in tree.find(tree.Wasserstein, pool.denial) if w.power == 2]
    for a, b in itertools.permutations(bodies, 2):
        for c in dict.fromkeys([*pool.centers, *([] if moved else pool.sets)]):
            if c not in (a, b) and ({a, b} in moved or not moved):
                pool.add("minkowski", a, b, c, term(int({a, b} in moved)))


def transports(pool: Pool) -> None:
    """The triangle inequality for each Wasserstein distance, through each other set."""
    for distance in tree.find(tree.Wasserstein, pool.denial):
        others = [points for points in pool.sets if points not in distance.children]
        pool.add("transport", distance, *others)


def couplings(pool: Pool) -> Iterator[Pool]:
    """With a pair of an optimal coupling, for what a center costs on its two sets or for a gap."""
    for distance in tree.find(tree.Wasserstein, pool.denial):
        gaps = list(itertools.islice(tactics.averaged_gaps(pool, pool.forms), 3))
        for gap in gaps:
            if _couple(coupled := pool.copy(), distance, gap):
                yield coupled
        together = pool.copy()
        for center, sign in itertools.product(pool.centers[:3], (1, -1)):
            one, other = (Real(tree.Cost(s, center, (), distance.power)) for s in distance.children)
            excess = sign * (one - other) - Real(distance)
            _couple(together, distance, pool.context.terms.polynomial(excess.node))
        if distance.power == 1:
            yield together


def _couple(pool: Pool, distance: tree.Wasserstein, gap: Polynomial) -> bool:
    terms = pool.context.terms
    [(moved,)] = terms.polynomial(distance) or [(-1,)]
    functions = {distance.first: Real(term(0)), distance.second: Real(term(0))}
    weight = Real(term(0))
    for monomial, coefficient in gap.items():
        factors = [terms.atoms[atom] for atom in monomial]
        opened = next((f for f in factors if isinstance(f, tree.Average)), None)
        if moved in monomial:
            factors.remove(terms.atoms[moved])
            weight += math.prod(map(Real, factors), start=Real(term(coefficient)))
        elif opened is not None:
            factors.remove(opened)
            binders, inside = terms.unpacked(opened)
            if (own := next((b for b in binders if b[0] in functions), None)) is not None:
                for points, variable in (binder for binder in binders if binder != own):
                    inside = tree.Average(points, variable, inside)
                value = coefficient * Real(tree.substitute(inside, {own[1]: _POINT}))
                functions[own[0]] += math.prod(map(Real, factors), start=value)
    averages = [tree.Average(points, _POINT, f.node) for points, f in functions.items()]
    p = pool.new_name(tree.Variable("p", k=1))
    names = [p, pool.new_name(tree.Variable("q", k=1), [p])]
    arguments = (*averages, term(distance.power), weight.node)
    return len(averages) == 2 and pool.add("coupling", *arguments, names=names) is not None


def unions(pool: Pool) -> bool:
    """Try centers of several points at unions of smaller ones, and at their own single points."""
    points_of = pool.context.terms.points_of
    variables = (v for u in pool.universals.values() for v, _ in pool.variables_of(u))
    largest = max((len(points_of(center)) for center in (*pool.medians, *variables)), default=1)
    pairs = itertools.combinations(pool.centers, 2)
    made: list[tree.Node] = [tree.Union(pair) for pair in pairs]
    made = [union for union in made if 1 < len(points_of(union)) <= largest][:6]
    bodies = [*pool.sets, *tactics.whole_bodies(pool, pool.points)]
    for center in (*made, *pool.centers):
        for part in center.children if center in made else points_of(center):
            for body, power in itertools.product(bodies, tactics.spoken_powers(pool) | {1}):
                if len(points_of(center)) > 1:
                    pool.add("more_centers", body, center, part, term(power))
    pool.instantiate(made, only=True)
    return largest > 1


def sample_of(pool: Pool) -> Pool:
    """The pool with Q as one more set, and with the medians of Q that the expectations speak of."""
    sample = pool.copy()
    sample.of_a_sample = True
    for expectation in tree.find(tree.Expectation, pool.denial):
        optima = (tree.Median(*opt.fields) for opt in tree.find(tree.Opt, expectation.body))
        for center in (*expectation.body.free, *optima):
            if isinstance(center, tree.Median) and center not in sample.centers:
                sample.centers.append(center)
    return sample


def in_expectation(pool: Pool, sample: Pool) -> Pool:
    """With each step of `sample` that speaks of Q taken in expectation."""
    pool = pool.copy()
    terms = pool.context.terms
    for expectation in tree.find(tree.Expectation, pool.denial):
        for atom in poly.variables(terms.polynomial(expectation.body)):
            if terms.atoms[atom].fields[0] in ("max", "min"):
                sample.add("extreme", terms.atoms[atom])
    for step, form in sample.steps.items():
        if not step.names:
            pool.add(step.rule, *step.arguments, expected=form.is_drawn)
    for expectation in tree.find(tree.Expectation, pool.denial):
        # Its variance is not negative, which is Jensen's inequality for the square.
        spread = (Real(expectation.body) - Real(expectation)) ** 2
        pool.add("nonnegative", spread.node, expected=True)
        pool.add("nonnegative", expectation.body, expected=True)
    return pool
