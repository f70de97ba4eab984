import itertools
from collections import Counter
from fractions import Fraction as F

from hypothesis import given
from hypothesis import strategies as st

from coreset_theory.evaluation.samples import Sampler, at_least_once


@given(st.lists(st.integers(0, 2), min_size=1, max_size=4).filter(any), st.integers(1, 4))
def test_the_samples_agree_with_listing_every_sequence_of_draws(odds, size):
    points = [point for point, count in enumerate(odds) for _ in range(count)]
    sequences = list(itertools.product(points, repeat=size))
    seen = Counter(tuple(map(drawn.count, range(len(odds)))) for drawn in sequences)
    sampler = Sampler(tuple(odds), size)
    assert dict(sampler.samples()) == {s: F(n, len(sequences)) for s, n in seen.items()}
    assert sampler.outcomes == len(seen)


@given(st.fractions(0, 1, max_denominator=1000), st.integers(0, 300))
def test_at_least_once_is_a_close_lower_bound(chance, copies):
    assert 0 <= 1 - (1 - chance) ** copies - at_least_once(chance, copies) < F(1, 10**60)
