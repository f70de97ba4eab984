from itertools import combinations, permutations

import numpy as np
import pytest

import stable_coresets as sc


def distances(ranks, order):
    """The rule for ties, pair by pair."""
    return sum((np.sign(ranks[:, a] - ranks[:, b]) + 1) / 2 for a, b in combinations(order, 2))


@pytest.mark.parametrize(("seed", "n", "k"), [(0, 9, 1), (1, 9, 2), (2, 12, 2), (3, 200, 2)])
def test_against_brute_force(seed, n, k):
    rng = np.random.default_rng(seed)
    ranks, weights = rng.integers(1, 4, (n, 4)), rng.integers(4, size=n)
    result = sc.kmedian(sc.Profile(ranks, ranks=True), k, "kendall", weights)
    table = np.array([distances(ranks, center) for center in result.centers])
    assert (table[result.labels, np.arange(n)] == table.min(axis=0)).all()
    assert result.cost == pytest.approx(np.average(table.min(axis=0), weights=weights))
    every = [distances(ranks, order) for order in permutations(range(4))]
    least = min(np.average(np.min(c, axis=0), weights=weights) for c in combinations(every, k))
    assert result.cost <= least * (1 + 1e-9 if n < 60 else 1.05)


def test_ties_cost_something_at_every_center():
    result = sc.kmedian(sc.Profile([["a"], ["c"]], items="abc"), 2, "kendall")
    assert (result.cost, result.guarantee) == (
        0.5,
        "The cost is that of the ties alone, which is optimal.",
    )


@pytest.mark.parametrize(
    "options", [{"metric": "footrule"}, {"metric": "kendall", "method": "sample-and-prune"}]
)
def test_what_has_no_rule_for_ties(options):
    with pytest.raises(sc.InputError, match="no rule for ties"):
        sc.kmedian(sc.Profile([["a"], ["c", "b", "a"]]), 2, **options)
