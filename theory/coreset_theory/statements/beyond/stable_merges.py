"""Beyond the paper, unions."""

from coreset_theory import Formula, Instance, Real, claim, implies, mix, pair, stable


@claim(id="stable-merges", source="Beyond the paper, unions", expect="refuted")
def stable_merges(i: Instance, j: Instance, t: Real, eps: Real, eta: Real) -> Formula:
    """Stable (ε, η)-coresets of two sets, mixed in the sets' proportions, are stable (ε, η)."""
    union = pair(mix(i.P, j.P, t), mix(i.Q, j.Q, t))
    both = stable(i, eps, eta) & stable(j, eps, eta)
    return implies((eps >= 0) & (eta >= 0) & both, stable(union, eps, eta))
