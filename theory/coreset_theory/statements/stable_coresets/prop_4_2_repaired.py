"""Stable Coresets, Proposition 4.2, for d ≥ 2."""

from coreset_theory import Cases, Formula, claim
from coreset_theory.statements.stable_coresets.prop_4_2 import prop_4_2


@claim(
    id="prop-4.2-repaired",
    source="Stable Coresets, Proposition 4.2, for d ≥ 2",
    expect="holds-in-scope",
    repairs="prop-4.2",
    over=Cases("d from 2 to 125", lambda: range(2, 126)),
)
def prop_4_2_repaired(d: int) -> Formula:
    """For d ≥ 2, ⌊log d⌋ ≤ VCdim ≤ 2 log d."""
    formula: Formula = prop_4_2(d)
    return formula
