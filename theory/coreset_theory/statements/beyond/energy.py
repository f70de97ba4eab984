"""The quantities of the dimension-free proof."""

from coreset_theory import Instance, Real, named


def spreads(i: Instance) -> tuple[Real, Real, Real]:
    """V_P and V_Q, half the mean distance within each set; and S, half their energy distance."""
    v_p = named("V_P", i.P.mean_distance(i.P) / 2)
    v_q = named("V_Q", i.Q.mean_distance(i.Q) / 2)
    return v_p, v_q, named("S", i.P.mean_distance(i.Q) - v_p - v_q)
