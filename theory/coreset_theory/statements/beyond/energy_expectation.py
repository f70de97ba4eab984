"""The dimension-free proof, step 2."""

import functools
import itertools
from collections.abc import Iterator
from fractions import Fraction
from statistics import mean

from coreset_theory import Cases, claim, l1_pair
from coreset_theory.statements.beyond.energy import Energy, energy


def _cases() -> Iterator[tuple[tuple[int, ...], int]]:
    for n in (2, 3, 4):
        yield from itertools.product(
            itertools.combinations_with_replacement((0, 1, 4), n), (1, 2, 3)
        )


@functools.cache
def _energy(P: tuple[int, ...], Q: tuple[int, ...]) -> Energy:
    return energy(l1_pair(P, Q))


@claim(
    id="energy-expectation",
    source="The dimension-free proof, step 2",
    expect="holds-in-scope",
    over=Cases("every P of 2 to 4 points of {0, 1, 4}, and every sample of 1 to 3", _cases),
)
def energy_expectation(P: tuple[int, ...], m: int) -> bool:
    """A uniform sample of m has E S = V_P/m and E V_Q ≤ V_P. Without replacement, E S is
    (n − m)/(n − 1) times that.
    """
    n, v_p = len(P), _energy(P, P).v_p
    drawn = [_energy(P, tuple(sorted(Q))) for Q in itertools.product(P, repeat=m)]
    dealt = [_energy(P, Q) for Q in itertools.combinations(P, m)]
    return (
        mean(e.s for e in drawn) == v_p / m
        and mean(e.v_q for e in drawn) <= v_p
        and (m > n or mean(e.s for e in dealt) == v_p / m * Fraction(n - m, n - 1))
    )
