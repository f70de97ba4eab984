"""Rules, normal forms and moments, against an evaluator that shares no code with them."""

import itertools
import math
import operator
import random
import sys
from dataclasses import dataclass, replace
from decimal import Context as Digits
from fractions import Fraction as F

import pytest
from scipy.optimize import linear_sum_assignment

from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.claims.sampling import Sampling
from coreset_theory.logic import tree as t
from coreset_theory.logic.formulas import Real, term
from coreset_theory.proofs.checker import derived, form_of
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.proof import InvalidProof, Step
from coreset_theory.proofs.rules import rules
from coreset_theory.spaces import Property, kendall, space_named

P, Q, a, b = t.Set("P"), t.Set("Q"), t.Parameter("a"), t.Parameter("b")
x, y, z, new, other = (t.Variable(name, k=1) for name in ("x", "y", "z", "new", "other"))
u, v = t.Variable("u", 1, k=1), t.Variable("v", 2, k=1)
MEDIAN, IN_P, IN_Q = t.Median(P, ()), t.Support(P), t.Support(Q)
GRID = list(itertools.product(range(3), repeat=2))
METRICS = {
    "l1": (GRID, lambda p, q: abs(p[0] - q[0]) + abs(p[1] - q[1])),
    "linf": (GRID, lambda p, q: max(abs(p[0] - q[0]), abs(p[1] - q[1]))),
    "l2": ([0, 1, 3, 7, 10**6], lambda p, q: abs(p - q)),  # a line, with one far point
    "line": ([0, 1, 3, 7], lambda p, q: abs(p - q)),
    "any": (range(5), lambda p, q: 0 if p == q else 1 + ((p < 2) == (q < 2))),  # K₂,₃
    "kendall": ([kendall.embedding(r, 3) for r in kendall.rankings(3)],
                lambda p, q: sum(map(operator.ne, p, q))),
}  # fmt: skip
ARITHMETIC = {
    "+": lambda *n: sum(n), "*": lambda *n: math.prod(n), "^": pow, "abs": abs,
    "-": lambda m, n=None: -m if n is None else m - n, "/": lambda m, n: F(m) / n if n else 0,
    "max": lambda *n: max(n), "min": lambda *n: min(n),
}  # fmt: skip
SIGNS = {"<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1]}


def function(name, argument):
    """To 60 digits. Everything else is exact."""
    if name == "ceil":
        return math.ceil(argument)
    if name != "exp" and argument <= 0:
        return 0
    digits = Digits(prec=60)
    decimal = digits.divide(argument.numerator, argument.denominator)
    return F(getattr(digits, "ln" if name == "log" else name)(decimal))


@dataclass
class World:
    space: str
    power: int
    values: dict

    def given(self, values):
        return replace(self, values=self.values | values)

    def weighted(self, points):
        match points:
            case t.Mixture(first, second, weight):
                parts = ((first, self(weight)), (second, 1 - self(weight)))
                return [(p, w * s) for part, s in parts if s for p, w in self.weighted(part)]
            case t.Cuts(accepted, rejected):
                sides = [(c, 1) for c in accepted] + [(c, 0) for c in rejected]
                cuts = itertools.product(range(len(METRICS[self.space][0][0])), range(2))
                return [
                    ((i, r), 1) for i, r in cuts if all((self(c)[0][i] <= r) == s for c, s in sides)
                ]
            case t.Set():
                return [(p, F(1, len(self.values[points]))) for p in self.values[points]]
        return [(self(points)[0], 1)]

    def centers(self, among, k):
        regions = [{p for p, _ in self.weighted(region.points)} for region in among]
        points = [p for p in METRICS[self.space][0] if all(p in region for region in regions)]
        return list(itertools.product(points, repeat=k or 1))

    def cost(self, points, center, power):
        distance, power = METRICS[self.space][1], power or self.power
        return sum(
            w * min(distance(p, c) for c in center) ** power for p, w in self.weighted(points)
        )

    def wasserstein(self, first, second, power):
        """The best matching of equally heavy copies."""
        sets = [self.weighted(first), self.weighted(second)]
        n = math.lcm(*(F(w).denominator for points in sets for _, w in points))
        ones, others = ([p for p, w in points for _ in range(int(w * n))] for points in sets)
        costs = [[METRICS[self.space][1](p, q) ** power for q in others] for p in ones]
        return F(sum(costs[i][j] for i, j in zip(*linear_sum_assignment(costs), strict=True)), n)

    def __call__(self, node):
        match node:
            case t.Constant(value):
                return value
            case t.Variable() | t.Parameter():
                return self.values[node]
            case t.Median(points, (), None, None) if (self.space, self.power) == ("l2", 2):
                return (sum(w * p for p, w in self.weighted(points)),)
            case t.Median(points, among, k, power):
                return min(self.centers(among, k), key=lambda c: self.cost(points, c, power))
            case t.Part(center, index):
                return (self(center)[min(index, len(self(center)) - 1)],)
            case t.Union(centers):
                return sum(map(self, centers), ())
            case t.Arithmetic(name, operands):
                return ARITHMETIC[name](*map(self, operands))
            case t.Function(name, argument):
                return function(name, self(argument))
            case t.Distance(first, second):
                return min(METRICS[self.space][1](p, q) for p in self(first) for q in self(second))
            case t.Cost(points, center, _, power):
                return self.cost(points, self(center), power)
            case t.Opt(points, among, k, power):
                return self.cost(points, self(t.Median(points, among, k, power)), power)
            case t.MeanDistance(first, second, power):
                return sum(w * self.cost(second, (p,), power) for p, w in self.weighted(first))
            case t.Average(points, name, body):
                return sum(w * self.given({name: (p,)})(body) for p, w in self.weighted(points))
            case t.Wasserstein(first, second, power):
                return self.wasserstein(first, second, power)
            case t.Whole(number):
                return F(self(number)).denominator == 1
            case t.Share(points, threshold):
                [(i, level)] = self(threshold)
                return sum(w for p, w in self.weighted(points) if p[i] <= level)
            case t.Comparison(relation, left, right):
                gap = self(left) - self(right)
                return (gap > 1e-45) - (gap < -1e-45) in SIGNS[relation]
            case t.Member(center, region):
                return all((p,) in self.centers([region], 1) for p in self(center))
            case t.Within(points, region):
                return all((p,) in self.centers([region], 1) for p, _ in self.weighted(points))
            case t.Connective("not", (only,)):
                return not self(only)
            case t.Connective("implies", (hypothesis, conclusion)):
                return not self(hypothesis) or self(conclusion)
            case t.Connective(name, operands):
                return (all if name == "and" else any)(map(self, operands))
            case t.Quantifier(universal, name, among, body):
                truths = (self.given({name: c})(body) for c in self.centers(among, name.k))
                return (all if universal else any)(truths)
        raise AssertionError(node)


def worlds(space, power=1, count=40):
    rng, points = random.Random(0), list(METRICS[space][0])
    for _ in range(count):
        values = {s: rng.choices(points, k=rng.randint(1, 3)) for s in (P, Q)}
        values |= {c: (rng.choice(points),) for c in (x, y, z)}
        values |= {n: F(rng.randint(-2, 4), 2) for n in (a, b)}
        yield World(space, power, values)
    if space == "any":
        yield World(space, power, values | {P: [0, 1], Q: [2, 3, 4], x: (0,), y: (2,)})
    if space == "kendall":
        cycle = [kendall.embedding(r, 3) for r in ((0, 1, 2), (1, 2, 0), (2, 0, 1))]
        yield World(space, power, values | {P: cycle, x: cycle[:1], y: cycle[1:2], z: cycle[2:]})
    if space == "l1":
        corners = {Q: [(0, 1), (1, 0)], x: ((0, 0),), y: ((1, 1),)}
        yield World(space, power, values | corners | {P: [(0, 0), (0, 0), (2, 0)]})


def conjecture(space, power=1, draws=None, body=None):
    sampling = draws and Sampling(term(draws), term(F(1, 2)))
    body = body or t.Constant(True)
    if space == "line":
        return replace(conjecture("l1", power, draws, body), dimension=1)
    return Conjecture(body, (), (), (), (), space_named(space), 1, power, sampling)


def d(first, second):
    return Real(t.Distance(first, second))


def every(formula, *among):
    return t.Quantifier(True, u, among, formula.node)


def mean(body, points=P):
    return t.Average(points, u, body.node)


def step(rule, *arguments):
    nodes = (
        n.node if isinstance(n, Real) else n if isinstance(n, t.Node) else term(n)
        for n in arguments
    )
    names = (new, other) if rule == "coupling" else (new,)
    return Step(rule, tuple(nodes), names if rules()[rule].introduces else ())


LEMMAS = [
    conjecture("any", body=(d(x, y) <= d(x, z) + d(z, y)).node),
    conjecture("l1", body=(d(x, y) + d(y, z) + d(x, z) >= 0).node),
]
NEAR, SLOPE = every(d(u, x) <= 2 * Real(a)), d(u, x) - d(u, y)
HALVES = t.Mixture(P, Q, term(F(1, 2)))
TRUE = [
    ("l1", 1, step("between", x, y, z)),
    ("any", 1, step("cauchy_schwarz", mean(SLOPE), mean(d(u, z)))),
    ("any", 1, step("completed_square", a, b, d(x, y))),
    ("any", 1, step("count", a, 0)),
    *(("any", 1, step("coupling", mean(SLOPE), mean(-d(u, x), Q), p, a)) for p in (1, 2)),
    ("line", 1, step("line", x, y, z)),
    *(("any", 2, step("minkowski", P, Q, end, coupled))
      for end in (x, t.Union((x, y))) for coupled in (0, 1)),
    ("any", 2, step("minkowski", P, x, Q, 0)),
    ("any", 1, step("more_centers", P, t.Union((x, y)), y, 2)),
    *(("any", 1, step("transport", t.Wasserstein(points, Q, p), P))
      for points in (P, HALVES) for p in (1, 2)),
    *(("l1", 1, step("cuts", *ends)) for ends in ((x, y), (x, P), (P, Q))),
    ("kendall", 1, step("cuts", P, Q)),
    *(("any", 1, step("extreme", t.Arithmetic(o, (a, b, term(1))))) for o in ("max", "min")),
    ("l2", 1, step("far_center", every(d(u, x) <= Real(a) * d(u, y) + 20))),
    ("l2", 2, step("far_center", every(Real(t.Cost(Q, u)) <= Real(a) * Real(t.Cost(P, u))))),
    *(("any", 1, step("function", t.Function(f, a))) for f in ("ceil", "sqrt", "exp", "log")),
    *(("any", 1, step("instance", NEAR, place)) for place in (y, P)),
    ("any", 1, step("instance", every(d(u, x) < 2, IN_P), Q)),
    ("any", 1, step("least_point", mean(SLOPE))),
    ("any", 1, step("lemma", 0)),
    ("any", 1, step("logarithms", a, b)),
    *(("l1", 1, step("majority", MEDIAN, c)) for c in (t.Cuts(), t.Cuts((x,), (y,)))),
    *(("l2", 2, step("mean", MEDIAN, place)) for place in (x, Q)),
    ("any", 1, step("nonnegative", mean(SLOPE**2 / d(u, z) + abs(Real(a))))),
    *(("any", 1, step("numerical", t.Function(f, term(2)), lo, hi))
      for f, lo, hi in (("log", F(69, 100), F(7, 10)), ("exp", 7, 8))),
    ("any", 1, step("one_draw")),
    *(("any", 2, step("optimum", t.Median(P, among), place))
      for among in ((), (IN_Q,)) for place in (x, P)),
    ("any", 1, step("optimum", t.Median(P, (), 2), t.Union((x, y)))),
    ("any", 1, step("same_point", x, y, IN_P)),
    ("l1", 1, step("share", P, t.Cuts((x,), ()))),
    ("any", 1, step("signs", a)),
    *((s, p, step("square", p, 2, P, -2, Q, a, x, -Real(a), y)) for s, p in (("l1", 1), ("l2", 2))),
    *(("any", 2, step("triangle", *ends)) for ends in ((x, y, z), (P, x, Q), (x, P, y))),
    ("any", 1, step("variance", mean(d(u, x)), a, 2 * Real(b))),
    ("any", 1, step("witness", every(d(u, x) <= Real(a), IN_P))),
    ("any", 1, step("witness_point", mean(SLOPE))),
    *(("any", 1, step("zero_average", mean(d(u, x) * d(u, y)), place)) for place in (z, Q)),
    *((s, p, step("zero_square", p, P, x, y, Q)) for s, p in (("l1", 1), ("l2", 2))),
]  # fmt: skip
GUARDED = [
    ("l1", 1, step("square", 2, 1, x, 1, y, -2, Q)),
    ("kendall", 1, step("between", x, y, z)),
    ("any", 1, step("line", x, y, z)),
    ("any", 2, step("minkowski", x, t.Union((x, y)), y, 0)),
    ("any", 1, step("more_centers", P, t.Union((x, y)), z, 1)),
    ("linf", 1, step("cuts", x, y)),
    ("any", 1, step("far_center", every(d(u, x) <= 2))),
    ("l2", 1, step("far_center", every(d(u, x) <= 20, IN_P))),
    ("any", 1, step("instance", every((d(u, x) <= 0) | (d(u, x) >= 1)), P)),
    ("any", 1, step("instance", every(Real(t.Cost(P, u)) >= Real(t.Opt(P, ()))), t.Union((x, y)))),
    ("kendall", 1, step("majority", MEDIAN, t.Cuts((y, z), (MEDIAN,)))),
    ("l1", 2, step("majority", MEDIAN, t.Cuts((), (MEDIAN,)))),
    ("l1", 2, step("mean", MEDIAN, x)),
    ("l2", 1, step("mean", MEDIAN, x)),
    ("any", 1, step("nonnegative", d(x, y) - d(x, z))),
    ("any", 1, step("numerical", t.Function("log", term(2)), F(7, 10), 1)),
    ("any", 1, step("square", 1, 1, P, -1, Q)),
    ("l1", 1, step("square", 1, 1, x, 1, y)),
    ("any", 1, step("triangle", x, t.Union((x, y)), y)),
    ("any", 1, step("zero_average", mean(SLOPE), z)),
    ("any", 1, step("zero_square", 1, P, Q, x, y)),
]


def truths(space, power, used, change=lambda form: form):
    context = Context(conjecture(space, power, draws=1), LEMMAS[:1])
    context.mixes.add(HALVES)
    form = change(form_of(context, used))
    for world in worlds(space, power):
        if used.rule == "one_draw":
            world = world.given({Q: world.values[Q][:1]})
        choices = itertools.product(world.centers((), 1), repeat=len(used.names))
        yield any(world.given(dict(zip(used.names, c, strict=True)))(form) for c in choices)


def cases(rows):
    return pytest.mark.parametrize(("space", "power", "used"), rows, ids=[r[2].rule for r in rows])


def test_every_rule_has_a_case():
    assert {used.rule for _, _, used in TRUE} == set(rules())


@cases(TRUE)
def test_a_rule_holds(space, power, used):
    found = list(truths(space, power, used))
    assert len(found) >= 40
    assert all(found)


@cases(GUARDED)
def test_a_rule_is_false_without_its_guard(space, power, used, monkeypatch):
    with pytest.raises(InvalidProof):
        list(truths(space, power, used))
    for module in ("context", "rules.square", f"rules.{used.rule}"):
        module = sys.modules[f"coreset_theory.proofs.{module}"]
        monkeypatch.setattr(module, "require", lambda *_: None, raising=False)
    assert not all(truths(space, power, used))


@pytest.mark.parametrize("rule", sorted(rules()))
def test_a_rule_with_its_last_fact_denied_is_caught(rule):
    def spoilt(form):
        if isinstance(form, t.Connective) and form.operator != "not":
            return replace(form, operands=(*form.operands[:-1], spoilt(form.operands[-1])))
        return t.Connective("not", (form,))

    assert not all(all(truths(*row, spoilt)) for row in TRUE if row[2].rule == rule)


@pytest.mark.parametrize(
    "steps",
    [
        [Step("witness_point", (mean(d(u, y)),), (x,))],
        [Step("witness_point", (mean(d(u, y)),), (y,))],
        [step("witness_point", mean(d(u, y)))] * 2,
        [step("witness_point", mean(d(u, v)))],
        [step("witness_point", mean(Real(t.Average(t.Cuts(), v, t.Share(u, v)))))],
        [step("optimum", t.Median(t.Mixture(P, Q, term(2)), ()), x)],
        [step("mean", t.Median(P, (IN_Q,)), x)],
        [step("lemma", 1)],
    ],
)
def test_stale_names_loose_variables_and_foreign_lemmas_are_refused(steps):
    with pytest.raises(InvalidProof):
        derived(Context(conjecture("l2", 2), LEMMAS), (d(x, z) > 0).node, steps)


CENTERS = (x, y, MEDIAN, t.Union((x, z)), t.Part(t.Union((y, z)), 1))


def random_term(rng, depth, centers=CENTERS):
    sets = (P, Q, t.Mixture(P, Q, term(F(1, 3))))
    if depth == 0:
        first, second = rng.choice(centers), centers[-1]
        leaves = [a, b, term(rng.randint(-1, 2)), t.Cost(rng.choice(sets), first), t.Opt(Q, ())]
        return rng.choice([*leaves, t.MeanDistance(P, Q), *[t.Distance(first, second)] * 4])
    name = rng.choice(["+", "-", "*", "/", "max", "min", "abs", "mean", "mean"])
    if name == "mean":
        p = t.Variable("p", depth, k=1)
        return t.Average(rng.choice(sets), p, random_term(rng, depth - 1, (*centers, p)))
    count = 1 if name == "abs" else 2
    return t.Arithmetic(name, tuple(random_term(rng, depth - 1, centers) for _ in range(count)))


def random_formula(rng, depth, centers=(x, y)):
    if depth == 0:
        sides = (random_term(rng, 1, centers), random_term(rng, 1, centers))
        inclusion = t.Within(t.Mixture(P, Q, term(rng.choice([0, 1, F(1, 2)]))), IN_P)
        return rng.choice([inclusion, *[t.Comparison(rng.choice(list(SIGNS)), *sides)] * 5])
    name = rng.choice(["and", "or", "implies", "not", True, False])
    if isinstance(name, bool):
        p = t.Variable("q", depth, k=1)
        return t.Quantifier(name, p, (IN_P,), random_formula(rng, depth - 1, (*centers, p)))
    count = 1 if name == "not" else 2
    return t.Connective(name, tuple(random_formula(rng, depth - 1, centers) for _ in range(count)))


@pytest.mark.parametrize("count", [100, pytest.param(3000, marks=pytest.mark.slow)])
def test_normal_forms_keep_values(count):
    rng = random.Random(1)
    for world in worlds("any", count=count):
        context = Context(conjecture("any"))
        value, formula = random_term(rng, 3), random_formula(rng, 2)
        assert world(context.terms.term(context.terms.polynomial(value))) == world(value)
        for asserted in (True, False):
            assert world(context.facts.normal_form(formula, asserted)) == (
                world(formula) == asserted
            )


@pytest.mark.parametrize("draws", [1, 2, 3])
def test_an_expectation_is_the_sum_over_all_samples(draws):
    cost, spread = Real(t.Cost(Q, x)), Real(t.MeanDistance(Q, Q))
    context = Context(conjecture("any", draws=draws))
    for statistic in (cost, cost**3, spread * cost, spread**2, Real(t.MeanDistance(P, Q)) ** 2):
        moment = context.expected(statistic.node).node
        for world in worlds("any", count=4):
            samples = list(itertools.product(world.values[P], repeat=draws))
            total = sum(world.given({Q: sample})(statistic.node) for sample in samples)
            assert world(moment) == F(total, len(samples))


@pytest.mark.parametrize(
    "statistic", [t.Opt(Q, ()), t.Cost(P, t.Median(Q, ())), abs(Real(t.Cost(Q, x)) - 1).node]
)
def test_what_is_chosen_after_the_draw_has_no_known_mean(statistic):
    with pytest.raises(InvalidProof):
        Context(conjecture("any", draws=2)).expected(statistic)


@pytest.mark.parametrize(
    "name", ["breakpoint", "footrule", "hamming", "jaccard", "kendall", "tree"]
)
def test_a_finite_space_has_the_properties_that_it_declares(name):
    space, rng = space_named(name), random.Random(2)
    assert set(space.properties) <= {Property.CUTS, Property.NEGATIVE_TYPE, Property.MEDIAN_SPACE}
    size = space.sizes[min(1, len(space.sizes) - 1)]
    points, D = space.points(size), space.distance
    for _ in range(40):
        chosen = rng.choices(points, k=5)
        if Property.NEGATIVE_TYPE in space.properties:
            pairs = itertools.combinations(zip((3, 3, -2, -2, -2), chosen, strict=True), 2)
            assert sum(c * e * D(p, q) for (c, p), (e, q) in pairs) <= 0
        if Property.CUTS in space.properties and space.embedding:
            first, second = (space.embedding(p, size) for p in chosen[:2])
            assert sum(map(abs, map(operator.sub, first, second))) == D(*chosen[:2])
        if Property.MEDIAN_SPACE in space.properties:
            ends = list(itertools.combinations(chosen[:3], 2))
            assert any(all(D(p, m) + D(m, q) == D(p, q) for p, q in ends) for m in points)
