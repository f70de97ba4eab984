from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from scipy.special import chdtrc

import stable_coresets as sc
from stable_coresets.core.draws import draw
from stable_coresets.sampling.reservoir import Reservoir

TRIALS = 1000
WEIGHTS = np.array([1.0, 3, 2, 1, 3])


def streamed(generator, replace, weights=None, kind=Reservoir):
    reservoir = kind(2, generator, replace)
    for block in np.split(np.arange(5), [1, 3]):
        reservoir.offer(block.size, block.take, None if weights is None else weights[block])
    return reservoir.rows()


class Forgetful(Reservoir):
    """Undercounts the rows so far, and so favours late ones."""

    def offer(self, *block):
        super().offer(*block)
        self.n = min(self.n, 2)


def p_value(sampler, replace, weights=None):
    """Chi-square over ordered pairs, which also sees dependence between the draws."""
    generator = np.random.default_rng(0)
    seen = Counter(tuple(sampler(generator, replace, weights)) for _ in range(TRIALS))
    pairs = list(product(range(5), repeat=2) if replace else permutations(range(5), 2))
    assert set(seen) <= set(pairs)
    expected = np.array([1.0 if weights is None else weights[i] * weights[j] for i, j in pairs])
    expected *= TRIALS / expected.sum()
    statistic = (([seen[pair] for pair in pairs] - expected) ** 2 / expected).sum()
    return chdtrc(len(pairs) - 1, statistic)


@pytest.mark.parametrize("sampler", [streamed, lambda *arguments: draw(5, 2, *arguments)])
@pytest.mark.parametrize(("replace", "weights"), [(True, None), (False, None), (True, WEIGHTS)])
def test_each_sampler_is_uniform(sampler, replace, weights):
    assert p_value(sampler, replace, weights) > 1e-3


@pytest.mark.parametrize("replace", [True, False])
def test_a_biased_sampler_is_caught(replace):
    assert p_value(lambda *arguments: streamed(*arguments, Forgetful), replace) < 1e-9


@pytest.mark.parametrize("replace", [True, False])
def test_an_iterator_of_rows_or_blocks(replace):
    P = np.arange(6000.0).reshape(-1, 2)

    def one_buffer():
        row = np.empty(2)
        for row[:] in P:
            yield row

    for stream in (one_buffer(), iter(P.tolist()), iter(np.split(P, [0, 7, 2000]))):
        Q = sc.sample(stream, 500, 0, replace)
        assert np.array_equal(Q.points, P[Q.indices])
        assert Q.weights.sum() == 3000
        counts = np.bincount(Q.indices // 300, minlength=10)
        assert chdtrc(9, ((counts - 50) ** 2 / 50).sum()) > 1e-3
        assert replace or len(set(Q.indices)) == 500


@pytest.mark.parametrize(
    ("items", "cause"),
    [([], "empty"), ([[1]], "2 of 1"), ([np.ones((2, 2)), np.ones((2, 3))], "columns change")],
)
def test_a_bad_stream_is_refused(items, cause):
    with pytest.raises(sc.InputError, match=cause):
        sc.sample(iter(items), 2, replace=False)


def test_a_certified_sample_passes_a_fresh_audit_and_the_first_draw_does_not():
    P = np.random.default_rng(0).lognormal(size=(5000, 3))
    Q = sc.certified_sample(P, 0.01, 0.05, seed=0)
    assert np.array_equal(Q.points, P[Q.indices])
    assert Q.draws > 1
    assert len(Q.indices) < 5000
    assert sc.audit(P, Q, 0.01).stable.lower <= Q.eta <= 0.05


def test_all_the_data_is_the_last_resort():
    P = np.random.default_rng(0).normal(size=(12, 2))
    Q = sc.certified_sample(P, 0.1, 0.1 + 1e-9, seed=0, weights=np.arange(12))
    assert np.array_equal(Q.points, P)
    assert np.array_equal(Q.weights, np.arange(12))
    with pytest.raises(sc.InputError, match="larger than eps"):
        sc.certified_sample(P, 0.1, 0.1)
