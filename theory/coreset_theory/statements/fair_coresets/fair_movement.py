"""Fair Coresets, from moving points to a coreset."""

from coreset_theory import Center, Formula, Points, Real, claim, implies, wasserstein
from coreset_theory.statements.standard.movement import movement


@claim(
    id="fair-movement",
    source="Fair Coresets, from moving points to a coreset",
    expect="proved",
    using=[movement],
)
def fair_movement(
    A: Points, B: Points, S: Points, T: Points, a: Center, b: Center, t: Real
) -> Formula:
    """Let a fair assignment send the part A, of weight t, to the center a, and B to b. Moving A to
    S and B to T keeps the weight that each center gets, and changes the cost by at most the
    movement.

    Within one class of groups any constraint fixes only those weights. More clusters add alike.
    """
    before = t * A.cost(a) + (1 - t) * B.cost(b)
    after = t * S.cost(a) + (1 - t) * T.cost(b)
    moved = t * wasserstein(A, S) + (1 - t) * wasserstein(B, T)
    return implies((0 <= t) & (t <= 1), abs(before - after) <= moved)
