"""Beyond the paper, unions."""

from coreset_theory import Formula, Instance, Real, claim, implies, mix, pair, strong


@claim(id="strong-merges", source="Beyond the paper, unions", expect="proved")
def strong_merges(i: Instance, j: Instance, t: Real, eps: Real) -> Formula:
    """Strong ε-coresets of two sets, mixed in the sets' proportions, are a strong ε-coreset."""
    union = pair(mix(i.P, j.P, t), mix(i.Q, j.Q, t))
    return implies((eps >= 0) & strong(i, eps) & strong(j, eps), strong(union, eps))
