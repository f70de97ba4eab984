"""The parameters of sample-and-prune, and what Ackermann, Blömer and Sohler prove for them.

Suppose that the median of m uniform draws from any set is within 1 + γ of that set's optimum with
probability 1 − δ. With samples of 2m/α points and α < 1/(4k), one run is then within
(1 + 8αk²)(1 + γ) of the k-median optimum with probability ((1 − δ)/5)ᵏ.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.special import bdtrc

from coreset_theory.errors import InputError

_CONFIDENCE = 0.8
_MAX_SUBSET = 255
_MAX_CENTERS = 8


@dataclass(frozen=True)
class PruningPlan:
    """Each of `repeats` runs tries the median of every `subset_size` of `sample_size` draws."""

    sample_size: int
    subset_size: int
    repeats: int
    guarantee: str


def published_plan(metric: str, k: int, eps: Fraction, repeats: int | None) -> PruningPlan:
    """For the factor 1 + ε. By default, enough runs to succeed with probability 4/5."""
    if k > _MAX_CENTERS:
        raise InputError(f"sample-and-prune takes k up to {_MAX_CENTERS}; use the default method")
    gamma = 2 * eps / 3
    m = _subset_size(metric, gamma)
    alpha = ((1 + eps) / (1 + gamma) - 1) / (8 * k * k)  # Below 1/(16k²), whatever ε is.
    size, once = math.ceil(2 * m / alpha), ((1 - mean_excess(m) / float(gamma)) / 5) ** k
    repeats = repeats or math.ceil(math.log1p(-_CONFIDENCE) / math.log1p(-once))
    chance = min(-math.expm1(repeats * math.log1p(-once)), 0.999)
    unit = 10.0 ** (math.floor(math.log10(chance)) - 2)
    guarantee = (
        f"With probability at least {math.floor(chance / unit) * unit:.3g}, the cost is at most "
        f"{float(1 + eps)} times the optimum (Ackermann, Blömer and Sohler; runs: {repeats:,}, "
        f"sample size: {size:,}, subset size: {m}). That theorem is cited, not checked here, "
        "and its constants were not compared with the article."
    )
    return PruningPlan(size, m, repeats, guarantee)


def mean_excess(m: int) -> float:
    """A bound on E[cost]/opt − 1 for the median of m draws, m odd. Markov gives δ = this/γ.

    For m = 1 it is the triangle inequality. Otherwise the metric must be ℓ1 or a tree: a cut with
    a share p ≤ 1/2 on one side adds p to opt, and 1 − 2p more if most draws fall on that side.
    P(most draws)/p rises with p up to 1/2, so each cell of a grid is bounded by its ends.
    """
    if m == 1:
        return 1.0
    p = np.linspace(0, 0.5, 2_001)
    return float(((1 - 2 * p[:-1]) * bdtrc(m // 2, m, p[1:]) / p[1:]).max())


def _subset_size(metric: str, gamma: Fraction) -> int:
    """The least m known to give δ ≤ 1/2."""
    if gamma >= 2:
        return 1
    if metric not in ("l1", "tree"):
        raise InputError(
            f"in {metric}, sample-and-prune needs eps of at least 3: for less, no subset size "
            "small enough to enumerate is proved here"
        )
    for m in range(3, _MAX_SUBSET + 1, 2):
        if 2 * mean_excess(m) <= gamma:
            return m
    raise InputError(f"this eps needs subsets of over {_MAX_SUBSET} points, too many to enumerate")
