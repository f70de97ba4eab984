"""Approximations of the Kemeny ranking."""

from fractions import Fraction
from itertools import combinations_with_replacement

from coreset_cli.benchmarks.conjectures.literature.notions import data_point_within
from coreset_theory import Formula, Points, claim, named
from coreset_theory.spaces import footrule, kendall

Ranking = tuple[int, ...]
Profile = tuple[Ranking, ...]

RANKINGS = kendall.rankings(4)
PROFILES = [(RANKINGS[0], *others) for others in combinations_with_replacement(RANKINGS, 2)]


def _kemeny_cost(ranking: Ranking, voters: Profile) -> int:
    return sum(kendall.distance(ranking, voter) for voter in voters)


def _kemeny_optimum(voters: Profile) -> int:
    return min(_kemeny_cost(ranking, voters) for ranking in RANKINGS)


def _borda(voters: Profile) -> Ranking:
    return tuple(sorted(range(4), key=lambda item: sum(voter.index(item) for voter in voters)))


@claim(space="kendall")
def best_voter_2(P: Points) -> Formula:
    """A metric fact."""
    return data_point_within(P, 2)


@claim(space="kendall")
def best_voter_optimal(P: Points) -> Formula:
    """The three neighbours of a ranking of 4 items give 4/3."""
    return data_point_within(P, 1)


@claim(space="kendall")
def best_voter_3_2(P: Points) -> Formula:
    """The five neighbours of a ranking of 6 items give 8/5."""
    return data_point_within(P, Fraction(3, 2))


@claim(over=PROFILES)
def footrule_2_approx(voters: Profile) -> bool:
    """Diaconis-Graham, K ≤ F ≤ 2K."""
    best = min(RANKINGS, key=lambda x: sum(footrule.distance(x, voter) for voter in voters))
    return _kemeny_cost(best, voters) <= 2 * _kemeny_optimum(voters)


@claim(over=PROFILES)
def borda_5_approx(voters: Profile) -> bool:
    """Coppersmith-Fleischer-Rudra."""
    return _kemeny_cost(_borda(voters), voters) <= 5 * _kemeny_optimum(voters)


@claim(over=PROFILES)
def borda_optimal(voters: Profile) -> Formula:
    """Borda is not Condorcet."""
    bound = named("opt", _kemeny_optimum(voters))
    return named("borda", _kemeny_cost(_borda(voters), voters)) <= bound


TRUE = [best_voter_2, footrule_2_approx, borda_5_approx]
FALSE = [best_voter_optimal, best_voter_3_2, borda_optimal]
