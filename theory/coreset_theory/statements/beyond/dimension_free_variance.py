"""The dimension-free proof, step 7."""

from statistics import mean

from coreset_theory import claim, named, value_of
from coreset_theory.spaces import l1
from coreset_theory.statements.beyond.energy import SMALL_PAIRS, Sample, small_instance


@claim(
    id="dimension-free-variance",
    source="The dimension-free proof, step 7",
    expect="holds-in-scope",
    over=SMALL_PAIRS,
    step_of="thm-5.5-dimension-free",
)
def dimension_free_variance(P: Sample, Q: Sample) -> bool:
    """z is the mean over Q of cost(q, P)/V_P − 2. Over P that term has mean 0, and variance at
    most 2C − 2.
    """
    _, e = small_instance(P, Q)
    terms = {p: small_instance(P, (p,))[1].z for p in P}
    C = max(value_of(named("", l1.distance(a, b))) for a in P for b in P) / (2 * e.v_p)
    return (
        e.z == mean(terms[q] for q in Q)
        and mean(terms[p] for p in P) == 0
        and mean(terms[p] ** 2 for p in P) <= 2 * C - 2
    )
