"""Inaba's lemma."""

from coreset_theory import Count, Formula, Instance, claim, expectation


@claim(
    id="inaba",
    source="Inaba's lemma",
    expect="proved",
    space="l2",
    power=2,
    sample_size=lambda m: m,
)
def inaba(i: Instance, m: Count) -> Formula:
    """In ℓ2, the mean of m uniform draws costs (1 + 1/m)·opt in expectation."""
    return expectation(i.cost_p(i.Q.median)) == (1 + 1 / m) * i.opt_p
