"""The quantities of the dimension-free proof, and the small instances that it is checked on."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from coreset_theory import Cases, Instance, Real, l1_pair, named, value_of

Sample = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Energy:
    """V is half the mean distance within a set, and S is half the energy distance between two."""

    v_p: Fraction
    v_q: Fraction
    s: Fraction

    @property
    def sigma_squared(self) -> Fraction:
        return self.s / self.v_p

    @property
    def w(self) -> Fraction:
        return self.v_q / self.v_p

    @property
    def z(self) -> Fraction:
        return self.w + self.sigma_squared - 1


def spreads(i: Instance) -> tuple[Real, Real, Real]:
    """V_P, V_Q and S, as terms."""
    v_p = named("V_P", i.P.mean_distance(i.P) / 2)
    v_q = named("V_Q", i.Q.mean_distance(i.Q) / 2)
    return v_p, v_q, named("S", i.P.mean_distance(i.Q) - v_p - v_q)


def energy(i: Instance) -> Energy:
    """The quantities of given data."""
    return Energy(*map(value_of, spreads(i)))


def _pairs() -> Iterator[tuple[Sample, Sample]]:
    line: Sample = ((0,), (1,), (4,))
    corner: Sample = ((0, 0), (0, 1), (2, 0))
    for places, most in ((line, 3), (corner, 2)):
        bags = [b for n in range(1, 4) for b in itertools.combinations_with_replacement(places, n)]
        for P, Q in itertools.product(bags, bags):
            if len(set(P)) > 1 and set(Q) <= set(P) and len(Q) <= most and len(P) >= 5 - most:
                yield P, Q


SMALL_PAIRS = Cases(
    "P of 2 or 3 points of {0, 1, 4} with Q of at most 3, and P of 3 points of "
    "{(0, 0), (0, 1), (2, 0)} with Q of at most 2, where opt > 0",
    _pairs,
)


def small_instance(P: Sample, Q: Sample) -> tuple[Instance, Energy]:
    """One of `SMALL_PAIRS`, in ℓ1."""
    i = l1_pair(P, Q)
    return i, energy(i)
