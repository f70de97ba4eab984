import importlib
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coreset_checks import check
from coreset_checks.ledger import statements
from coreset_checks.strategies import fair_instances, fair_sets
from coreset_theory import InputError, claim, fair, holds
from coreset_theory.evaluation.root_sums import root_sum_sign
from coreset_theory.fair import line, rays
from coreset_theory.statements.fair_coresets import merged_lines, small_lines

FOLDER = "coreset_theory.statements.fair_coresets"


@pytest.fixture(autouse=True)
def premises_are_not_remembered():
    yield
    merged_lines._meets_premises.cache_clear()


def holds_throughout(id):
    [statement] = statements([id])
    domain, rng = statement.over, random.Random(0)
    listed = hasattr(domain, "listing")
    cases = domain.listing() if listed else (domain.draw(rng) for _ in range(domain.trials))
    outcomes = (statement(c) if len(statement.arguments) == 1 else statement(*c) for c in cases)
    return all(outcome if isinstance(outcome, bool) else holds(outcome) for outcome in outcomes)


@pytest.mark.parametrize("id", ["fair-thm-4.3", "fair-thm-b.2"])
def test_batches_far_too_large_are_caught(monkeypatch, id):
    monkeypatch.setattr(line, "batch_limit", lambda *_: 10**30)
    assert not holds_throughout(id)


@pytest.mark.parametrize("id", ["fair-median-coreset", "fair-thm-b.1"])
def test_one_batch_on_one_line_is_caught(monkeypatch, id):
    monkeypatch.setattr(line, "batch_limit", lambda *_: 10**30)
    monkeypatch.setattr(rays, "_best_data_points", lambda P, *_: P.points[:1])
    monkeypatch.setattr(rays, "net", lambda d, _: [(1,) * d])
    assert not holds_throughout(id)


def test_batches_that_merge_nothing_are_no_pass(monkeypatch):
    monkeypatch.setattr(line, "batch_limit", lambda *_: 0)
    assert not holds_throughout("fair-thm-4.3")
    with pytest.raises(InputError, match="no batch merges"):
        holds_throughout("fair-median-coreset")


@pytest.mark.parametrize(("z", "eps"), [(1, Fraction(1)), (2, Fraction(2, 3))])
@pytest.mark.parametrize(("factor", "within"), [(10, True), (10_000, False)])
def test_tenfold_batches_still_keep_the_cost(z, eps, factor, within):
    X = small_lines.in_plane(tuple(range(48)))
    parts = fair.batches(X, factor * fair.batch_limit(X, 2, eps, z), z)
    S = fair.union(map(fair.mean_point if z == 1 else fair.two_points, parts))
    centers = [[(a, 0), (b, 0)] for a, b in [(12, 36), (6, 30), (18, 42)]]
    assert len(S) < len(X) / 2
    assert fair.is_fair_coreset(X, S, eps / 3, centers, z) == within


def misplaced(parts):
    return fair.union(fair.fair_set([(99,)], S.groups, S.weights) for S in parts)


@pytest.mark.parametrize(
    ("id", "name", "wrong"),
    [
        ("fair-union", "union", misplaced),
        ("fair-batch-count", "batch_limit", lambda *_: 0),
        ("fair-lemma-b.1", "two_points", line.mean_point),
        ("fair-fact-a.1", "square", lambda x, c: (x % 2) * c[0]),
        ("fair-thm-b.2-step-5-repaired", "moves", lambda B: [(x, B[0] - 1, 1) for x in B]),
        (
            "fair-lemma-b.2",
            "contiguous_costs",
            lambda X, F, C: small_lines.contiguous_costs(X, F, C[::-1]),
        ),
        (
            "fair-claim-4.1",
            "optimal_intervals",
            lambda X, C: ([max(n)] for n in small_lines.optimal_intervals(X, C)),
        ),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, id, name, wrong):
    module = importlib.import_module(f"{FOLDER}.{id.replace('-', '_').replace('.', '_')}")
    monkeypatch.setattr(module, name, wrong)
    assert not holds_throughout(id)


@pytest.mark.parametrize(
    ("id", "case"),
    [
        ("fair-claim-4.1-every", ((0, 1, 2, 3), ((10, 0), (11, 0)))),
        ("fair-thm-b.2-step-5", ((0, 1, 3),)),
        ("fair-thm-4.3-step-sign", ((-1, 1), (2, 1))),
    ],
)
def test_known_counterexamples(id, case):
    assert not holds(statements([id])[0](*case))


def test_sums_of_roots_are_compared_exactly():
    assert root_sum_sign([(1, 2), (1, 8), (-1, 18), (5, 0)]) == 0
    assert root_sum_sign([(1, 10**60 + 1), (-1, 10**60)]) == 1
    assert root_sum_sign([(1, 10**40 - 1), (1, 10**40 + 1), (-2, 10**40)]) == -1


def test_the_net_is_fine_enough():
    rng, directions = random.Random(0), rays.net(3, Fraction(1))
    for _ in range(10):
        x = [Fraction(rng.randint(-99, 99)) for _ in range(3)]
        v, t = rays._project(x, directions)
        assert sum((a - t * b) ** 2 for a, b in zip(x, v, strict=True)) * 81 <= sum(
            a * a for a in x
        )


@pytest.mark.slow
def test_the_slope_in_fact_a_1_is_the_derivative():
    import sympy

    x, u, v, g, h = sympy.symbols("x u v g h")
    a, b = x - u, x - v
    r, s = sympy.sqrt(a**2 + g**2), sympy.sqrt(b**2 + h**2)
    assert sympy.expand((r - s).diff(x) - (a / r - b / s)) == 0
    assert sympy.expand((a * s) ** 2 - (b * r) ** 2 - (a * h) ** 2 + (b * g) ** 2) == 0


@pytest.mark.slow
def test_the_strategies_refute_a_false_conjecture():
    @claim(over=fair_instances(fair_sets(max_size=2, overlap=False)))
    def quotas_cost_nothing(X, F, C):
        free = sum(min((x - c) ** 2 for (c,) in C) for (x,) in X.points)
        return fair.fair_cost(X, F, C, z=2).exact == free

    assert check(quotas_cost_nothing).verdict == "refuted"


@pytest.mark.parametrize("overlap", [False, True])
@settings(max_examples=10)
@given(data=st.data())
def test_drawn_constraints_are_feasible(overlap, data):
    X, F, C = data.draw(fair_instances(fair_sets(dimension=2, overlap=overlap), k=3))
    assert fair.is_feasible(X, F) and len(set(C)) == len(F) == 3 and (overlap or X.disjoint)
