"""The least sample size that is proved to be enough, whatever the data. Imports no NumPy."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from coreset_theory.errors import InputError
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.sampling.markov_line import MarkovLine, best_line, cuts_off_failures

NEGATIVE_TYPE = ("l1", "l2", "hamming", "kendall", "footrule", "jaccard", "tree", "breakpoint")
_CERTAINTY = "`coresets sample --certify` audits the sample instead, which gives certainty"
_STABLE = "the dimension-free bound for stable coresets: failure has probability at most a/m + b"
_STRONG = "the dimension-free bound for strong coresets: failure has probability at most 2C/(mε²)"


@dataclass(frozen=True)
class SizePlan:
    """A uniform sample of `size` points is a coreset, except with probability at most `delta`.

    It is stable (`eps`, `eta`), or strong for `eps` if the data's `dispersion` is given instead.
    """

    size: int
    theorem: str
    eps: Fraction
    delta: Fraction
    eta: Fraction | None = None
    dispersion: Fraction | None = None
    line: MarkovLine | None = None


def sample_size(
    *,
    eps: Parameter,
    eta: Parameter | None = None,
    delta: Parameter | None = None,
    dispersion: Parameter | None = None,
    metric: str = "l1",
) -> int:
    """Rows enough for a stable (ε, η) coreset, or for a strong ε-coreset of C-dispersed data.

    The sample fails with probability at most `delta`, which by default is the paper's: 1/5 for
    stable and 1/4 for strong. Raises InputError where no size can be proved.
    """
    return plan(eps=eps, eta=eta, delta=delta, dispersion=dispersion, metric=metric).size


def plan(
    *,
    eps: Parameter,
    eta: Parameter | None = None,
    delta: Parameter | None = None,
    dispersion: Parameter | None = None,
    metric: str = "l1",
) -> SizePlan:
    """`sample_size`, with the theorem behind it."""
    if metric not in NEGATIVE_TYPE:
        raise InputError(
            f"no size can be proved for the metric {metric!r}: the theorem needs negative type, "
            f"which {', '.join(NEGATIVE_TYPE)} have; where the audit has an upper bound, "
            + _CERTAINTY
        )
    slack = exact_parameter(eps, "eps")
    if eta is not None and dispersion is None:
        return _stable(slack, exact_parameter(eta, "eta"), _chance(delta, Fraction(1, 5)))
    if dispersion is not None and eta is None:
        C = exact_parameter(dispersion, "dispersion")
        return _strong(slack, C, _chance(delta, Fraction(1, 4)))
    raise InputError("give either eta, for a stable coreset, or dispersion, for a strong one")


def paper_size(plan: SizePlan, dimension: int) -> int | None:
    """What the paper's proof needs in ℓ1ᵈ, or None if its theorem does not reach this target."""
    from coreset_theory.definitions.sample_sizes import for_stable, for_strong

    if plan.eta is not None:
        eps = min(plan.eta / 4, Fraction(1, 5))
        covered = plan.eps <= eps / 6 and plan.delta >= Fraction(1, 5)
        return int(for_stable(dimension, eps)) if covered else None
    if plan.dispersion is not None and plan.eps < Fraction(1, 5) and plan.delta >= Fraction(1, 4):
        return int(for_strong(dimension, plan.eps, plan.dispersion))
    return None


def require_room(eps: Fraction, eta: Fraction) -> None:
    """In ℓ1 the data itself is no better than stable (ε, ε)."""
    if eta <= eps:
        raise InputError(
            f"eta must be larger than eps, but is {float(eta):g} beside {float(eps):g}: at any "
            "delta, and with --certify too, a sample needs room for its error"
        )


def _chance(delta: Parameter | None, default: Fraction) -> Fraction:
    chance = default if delta is None else exact_parameter(delta, "delta")
    if chance >= 1:
        raise InputError(f"delta is a chance of failure and must be below 1, but is {delta}")
    return chance


def _stable(eps: Fraction, eta: Fraction, delta: Fraction) -> SizePlan:
    require_room(eps, eta)
    if delta <= eps / eta:
        raise InputError(
            f"no size can be proved for delta = {float(delta):g}: any delta above eps/eta = "
            f"{float(eps / eta):g} can, and {_CERTAINTY}"
        )
    line = best_line(eps, eta, delta)
    if not cuts_off_failures(line, eps, eta) or line.b >= delta:
        raise AssertionError(f"the planner's line proves nothing for {eps}, {eta}, {delta}")
    return SizePlan(math.ceil(line.a / (delta - line.b)), _STABLE, eps, delta, eta=eta, line=line)


def _strong(eps: Fraction, C: Fraction, delta: Fraction) -> SizePlan:
    if eps == 0 or delta == 0:
        raise InputError("no size can be proved for a strong coreset unless eps and delta exceed 0")
    if C < 1:
        raise InputError(
            f"dispersion is the diameter over the average distance, so at least 1, not {float(C):g}"
        )
    return SizePlan(math.ceil(2 * C / (delta * eps**2)), _STRONG, eps, delta, dispersion=C)
