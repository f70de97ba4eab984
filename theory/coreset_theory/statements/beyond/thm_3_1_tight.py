"""Beyond the paper, a sharper framework theorem."""

from coreset_theory import Formula, Instance, Real, claim, implies, rcda, stable


@claim(id="thm-3.1-tight", source="Beyond the paper, a sharper framework theorem", expect="proved")
def thm_3_1_tight(i: Instance, eps: Real, c: Real, alpha: Real) -> Formula:
    """For 0 ≤ ε < 1, c ≥ 1 and α ≥ 0, an ε-RCDA with cost(μ, Q) ≤ c·cost(μ, P) is stable
    (α, (2ε + α(c + ε))/(1 − ε)).
    """
    ranges = (0 <= eps) & (eps < 1) & (c >= 1) & (alpha >= 0)
    bounded = i.cost_q(i.median) <= c * i.cost_p(i.median)
    eta = (2 * eps + alpha * (c + eps)) / (1 - eps)
    return implies(ranges & bounded & rcda(i, eps), stable(i, alpha, eta))
