"""The dimension-free proof, step 3."""

from coreset_theory import Formula, claim, rcda, value_of
from coreset_theory.roots import root_below
from coreset_theory.statements.beyond.energy import SMALL_PAIRS, Sample, small_instance


@claim(
    id="energy-rcda",
    source="The dimension-free proof, step 3",
    expect="holds-in-scope",
    over=SMALL_PAIRS,
)
def energy_rcda(P: Sample, Q: Sample) -> Formula:
    """In ℓ1, Q is a √(8S/opt)-RCDA.

    The root is rounded down, which only makes the check harder.
    """
    i, e = small_instance(P, Q)
    return rcda(i, root_below(8 * e.s / value_of(i.opt_p)))
