"""The centroid lemma."""

from coreset_theory import Center, Formula, Points, claim, dist


@claim(id="centroid", source="The centroid lemma", expect="proved", space="l2", power=2)
def centroid(P: Points, x: Center) -> Formula:
    """In ℓ2, the squared cost of x is opt plus its squared distance to the mean."""
    return P.cost(x) == P.opt + dist(x, P.median) ** 2
