"""Every method against its definition, written out over plain lists."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import stable_coresets as sc
from stable_coresets.solvers.rankings import kemeny
from stable_coresets.solvers.rankings.ballots import Items
from stable_coresets.solvers.rankings.chains import CHAINS, log_stationary, transitions
from stable_coresets.solvers.rankings.consensus import METHODS
from stable_coresets.solvers.rankings.fairness import quotas_for


def random_ballots(rng, n, d, loose):
    """Lists of tiers. Loose ballots have ties and leave items out."""
    ballots = []
    for _ in range(n):
        order = rng.permutation(d).tolist()[: rng.integers(1, d + 1) if loose else d]
        tiers = [[order[0]]]
        for item in order[1:]:
            tiers[-1].append(item) if loose and rng.random() < 0.3 else tiers.append([item])
        ballots.append(tiers)
    return ballots


def levels(ballot):
    return {item: level for level, tier in enumerate(ballot) for item in tier}


def all_costs(ballots, weights, d):
    against = np.zeros((d, d))
    for ballot, weight in zip(map(levels, ballots), weights, strict=True):
        for a, b in itertools.permutations(range(d), 2):
            x, y = ballot.get(a, d), ballot.get(b, d)
            against[a, b] += weight * ((x > y) + (x == y) / 2) / sum(weights)
    against = against.tolist()
    return {
        order: sum(against[a][b] for a, b in itertools.combinations(order, 2))
        for order in itertools.permutations(range(d))
    }


def meets(order, rule):
    labels = [rule.groups[item] for item in order]
    if isinstance(rule, sc.TopK):
        least, most = math.floor(rule.lower * rule.k), math.ceil(rule.upper * rule.k)
        return all(least <= labels[: rule.k].count(g) <= most for g in labels)
    pairs = list(itertools.combinations(labels, 2))
    return all(
        abs(pairs.count((g, h)) - pairs.count((h, g)))
        <= rule.delta * labels.count(g) * labels.count(h)
        for g, h in itertools.combinations(set(labels), 2)
    )


def random_rules(rng, d):
    def groups():
        return rng.permutation(np.arange(d) % rng.integers(2, 4)).tolist()

    shares = Fraction(int(rng.integers(4)), 8), Fraction(int(rng.integers(2, 7)), 8)
    both = [
        sc.Parity(groups(), Fraction(int(rng.integers(5)), 10)),
        sc.TopK(groups(), int(rng.integers(1, d + 1)), *shares),
    ]
    return [[], both[:1], both[1:], both][rng.integers(4)]


def check_against_brute_force(seed, d):
    rng = np.random.default_rng(seed)
    ballots, rules = random_ballots(rng, 5, d, loose=seed % 2), random_rules(rng, d)
    weights = rng.random(5) if seed % 3 == 0 else rng.integers(1, 4, 5)
    costs, profile = all_costs(ballots, weights, d), sc.Profile(ballots, range(d), weights)
    for method in METHODS:
        found = sc.aggregate(profile, method)
        assert found.cost == pytest.approx(costs[tuple(found.center)])
        assert found.lower_bound <= min(costs.values()) + 1e-12
    allowed = (o for o in sorted(costs, key=costs.get) if all(meets(o, rule) for rule in rules))
    if (best := next(allowed, None)) is None:
        with pytest.raises(sc.InputError, match="infeasible"):
            sc.aggregate(profile, fairness=rules)
        return
    found = sc.aggregate(profile, fairness=rules)
    assert found.optimal and all(meets(found.center, rule) for rule in rules)
    assert found.cost == pytest.approx(costs[best]) == costs[tuple(found.center)]


@pytest.mark.parametrize("seed", range(30))
def test_brute_force(seed):
    check_against_brute_force(seed, 4 + seed % 3)


@pytest.mark.parametrize("seed", [*range(30, 50), pytest.param(None, marks=pytest.mark.slow)])
def test_the_program_needs_no_local_search(seed, monkeypatch):
    monkeypatch.setattr(kemeny, "improved", lambda margins, start, *_: start)
    for each in range(100, 300) if seed is None else [seed]:
        check_against_brute_force(each, 7 if seed is None else 6)


def test_quotas_foresee_each_move():
    rng = np.random.default_rng(0)
    groups = [0, 0, 0, 0, 1, 1, 2, 2]
    for quota in quotas_for(
        [sc.Parity(groups, 0.3), sc.TopK(groups, 4, 0.25, 0.5)], Items(range(8))
    ):
        order = rng.permutation(8)
        for i, j in itertools.product(range(8), repeat=2):
            moved = np.insert(np.delete(order, i), j, order[i])
            assert quota.excess(order, i)[j] == quota.excess(moved, 0)[0]


def chain_by_definition(ballots, d, method):
    moves = np.zeros((d, d))
    for a in range(d):
        holding = [ballot for ballot in map(levels, ballots) if a in ballot]
        for ballot in holding:
            pool = [b for b in ballot if ballot[b] <= ballot[a]]
            if method in ("mc1", "mc2"):
                moves[a, pool] += 1 if method == "mc1" else 1 / len(pool)
            for b in ballot if method == "mc3" else ():
                moves[a, b if ballot[b] < ballot[a] else a] += 1 / len(ballot)
        for b in range(d) if method == "mc4" else ():
            lead = sum(np.sign(ballot[a] - ballot[b]) for ballot in holding if b in ballot)
            moves[a, b if lead > 0 else a] += 1
    return moves / moves.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("loose", [False, True])
@pytest.mark.parametrize("method", CHAINS)
def test_chains(method, loose):
    for seed in range(5):
        ballots = random_ballots(np.random.default_rng(seed), 15, 6, loose)
        profile, moves = sc.Profile(ballots), chain_by_definition(ballots, 6, method)
        assert transitions(profile, method) == pytest.approx(moves)
        limit = np.linalg.matrix_power(moves, 4096).mean(axis=0)
        if limit.min() > 1e-9:
            assert (np.diff(limit[sc.aggregate(profile, method).center]) < 1e-9).all()


def test_tiny_stationary_probabilities_keep_their_digits():
    moves = np.eye(300, k=-1) / 2 + np.eye(300, k=1) / 2000
    assert np.diff(log_stationary(moves)) == pytest.approx(math.log(1e-3))


@pytest.mark.parametrize("loose", [False, True])
def test_footrule_and_borda(loose):
    ballots = random_ballots(np.random.default_rng(1), 9, 5, loose)
    scaled, mean = [], np.zeros(5)
    for ballot in ballots:
        listed = list(levels(ballot))
        middle = {c: np.mean([listed.index(b) + 1 for b in tier]) for tier in ballot for c in tier}
        scaled += [(c, place / len(listed)) for c, place in middle.items()]
        mean += [middle.get(c, (len(listed) + 6) / 2) for c in range(5)]

    def cost(order):
        return sum(abs(at - (list(order).index(c) + 1) / 5) for c, at in scaled)

    least = min(map(cost, itertools.permutations(range(5))))
    assert cost(sc.aggregate(ballots, "footrule").center) == pytest.approx(least)
    assert sc.aggregate(ballots, "borda").center.tolist() == mean.argsort(kind="stable").tolist()


@pytest.mark.parametrize("method", METHODS)
def test_edge_cases(method):
    rng = np.random.default_rng(0)
    assert sc.aggregate([["only"]], method).names == ("only",)
    voter = rng.permutation(200)
    for ballots in ([voter], [voter, voter, voter]):
        found = sc.aggregate(ballots, method)
        assert (found.center == voter).all() and found.cost == 0 and found.optimal
        assert (found.positions[voter] == np.arange(200)).all()
    rest = rng.random((7, 6)).argsort(axis=1)
    led = sc.aggregate(np.insert(rest, 0, 6, axis=1), method)
    assert led.center[0] == 6
    if method != "footrule":
        assert led.center[1:].tolist() == sc.aggregate(rest, method).center.tolist()
    unranked = sc.Profile([["c", "b"], ["c"]], items="abc")
    assert sc.aggregate(unranked, method).names == ("c", "b", "a")


def test_far_more_items_than_voters():
    """Three voters turn each of 200 triples in a cycle, which costs 4 votes at best."""
    triples = np.arange(600).reshape(-1, 3)
    found = sc.aggregate([np.roll(triples, turn, axis=1).ravel() for turn in range(3)])
    assert found.optimal and found.cost == 200 * 4 / 3


def test_a_timeout_is_not_an_optimum():
    ballots = np.random.default_rng(0).random((9, 14)).argsort(axis=1)
    rushed, exact = sc.aggregate(ballots, time_limit=0), sc.aggregate(ballots)
    assert rushed.lower_bound < exact.cost <= rushed.cost and rushed.gap > 0
    assert exact.optimal and not rushed.optimal
    with pytest.raises(sc.InputError, match="may still exist"):
        sc.aggregate([[0, 1, 2, 3]], fairness=sc.Parity([0, 0, 1, 1], 0), time_limit=0)


@pytest.mark.parametrize("seed", range(4))
def test_the_guarantee_is_the_worst_pair_under_the_rule(seed):
    ballots = random_ballots(np.random.default_rng(seed), 12, 4, loose=True)
    data, sample = (
        np.array(list(all_costs(each, [1] * len(each), 4).values()))
        for each in (ballots, ballots[:3])
    )
    worst = (data[:, None] / data)[sample[:, None] <= 1.1 * sample + 1e-12].max() - 1
    bound = sc.ranking_guarantee(sc.Profile(ballots, range(4)), sc.Profile(ballots[:3], range(4)))
    assert bound.lower == pytest.approx(worst) == bound.upper


def test_profiles():
    profile = sc.Profile([["b", {"a", "c"}], ["c"]], counts=[9, 1])
    assert (profile.items, profile.n) == (("a", "b", "c"), 10)
    assert sc.pairwise_matrix(profile).tolist() == [[0, 0.5, 4.5], [9.5, 0, 9], [5.5, 1, 0]]
    assert sc.pairwise_matrix([[1, 0], [1, 0]], weights=[3, 3]).tolist() == [[0, 0], [6, 0]]
    sample = profile.sample(5000, seed=0)
    assert sample.n == 5000 and sample.counts[0] == pytest.approx(4500, abs=100)
    assert sc.ranking_cost([[0, 2, 1]], [2, 0, 1]) == 1


HALVES = {"a": "x", "b": "x", "c": "y"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ballots": [["a", {"b", "a"}]]}, "ranks the item 'a' twice"),
        ({"ballots": [[0, 1, 1]]}, "item 1 is repeated"),
        ({"ballots": [[0, 1], [0.5]]}, "unknown item 0.5"),
        ({"ballots": []}, "no ballots"),
        ({"ballots": [0, 1]}, "must list items"),
        ({"ballots": [[0], range(10**4)]}, "the limit is"),
        ({"method": "copeland"}, "unknown method"),
        ({"time_limit": -1}, "negative"),
        ({"fairness": sc.Parity({**HALVES, "z": "y"}, 1)}, "unknown item 'z'"),
        ({"fairness": sc.Parity({"a": 0, "b": 1}, 1)}, "'c' has no group"),
        ({"fairness": sc.Parity([0, 1, 2], 0.5)}, "odd number"),
        ({"fairness": sc.TopK(HALVES, 2, {"w": 0.5})}, "unknown group 'w'"),
        ({"fairness": sc.TopK(HALVES, 2, {"y": 1})}, "infeasible: group 'y'"),
        ({"fairness": sc.TopK(HALVES, 2, 0, 2)}, "from 0 to 1"),
        ({"fairness": sc.TopK(HALVES, 4)}, "from 1 to 3"),
        ({"fairness": [sc.TopK(HALVES, 1, {"y": 1}), sc.Parity(HALVES, 0)]}, "meets them all"),
        ({"fairness": sc.Parity(HALVES, 1), "method": "borda"}, "need the method kemeny"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.aggregate(**{"ballots": [["a", "b", "c"]], **options})
