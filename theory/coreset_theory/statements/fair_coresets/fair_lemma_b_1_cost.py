"""Fair Coresets, Lemma B.1."""

from coreset_theory import Center, Formula, Points, claim, dist, implies


@claim(
    id="fair-lemma-b.1-cost",
    source="Fair Coresets, Lemma B.1",
    expect="proved",
    space="l2",
    power=2,
    step_of="fair-lemma-b.1",
)
def fair_lemma_b_1_cost(B: Points, J: Points, q: Center) -> Formula:
    """A set J with the mean and the squared error of a batch B has its k-means cost at any one
    center: the error, plus the squared distance to the mean.
    """
    alike = (J.median == B.median) & (J.opt == B.opt)
    return implies(alike, (B.cost(q) == J.cost(q)) & (B.cost(q) == B.opt + dist(q, B.median) ** 2))
