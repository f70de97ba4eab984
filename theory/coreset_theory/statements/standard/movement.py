"""The movement bound."""

from coreset_theory import Formula, Points, claim, forall, wasserstein


@claim(id="movement", source="The movement bound", expect="proved")
def movement(P: Points, Q: Points) -> Formula:
    """Moving the points changes the cost of any centers by at most the average distance moved.

    The language has k up to 4, and a center of fewer points is one of those too.
    """
    return forall(lambda C: abs(P.cost(C) - Q.cost(C)) <= wasserstein(P, Q), k=4)
