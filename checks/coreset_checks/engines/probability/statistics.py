"""Binomial tails and confidence bounds."""

from fractions import Fraction

from scipy import special


def at_least(count: int, trials: int, chance: Fraction) -> float:
    """The probability of `count` or more events in `trials`, each with this chance."""
    return float(special.bdtrc(count - 1, trials, float(chance))) if count else 1.0


def lower_bound(successes: int, trials: int, confidence: float) -> float:
    """The one-sided Clopper–Pearson bound on the probability of success."""
    if not successes:
        return 0.0
    return float(special.betaincinv(successes, trials - successes + 1, 1 - confidence))
