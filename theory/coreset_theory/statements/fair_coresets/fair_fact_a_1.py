"""Fair Coresets, Fact A.1."""

import itertools

from coreset_theory import Cases, claim
from coreset_theory.evaluation.root_sums import root_sum_sign
from coreset_theory.statements.fair_coresets.small_lines import square

_PLACES = list(itertools.product((0, 1, 3), (0, 1, 2, 4)))


@claim(
    id="fair-fact-a.1",
    source="Fair Coresets, Fact A.1",
    expect="holds-in-scope",
    over=Cases(
        "p and q in {0, 1, 3} × {0, 1, 2, 4}, at every whole x from −6 to 9",
        lambda: itertools.product(_PLACES, repeat=2),
    ),
)
def fair_fact_a_1(p: tuple[int, int], q: tuple[int, int]) -> bool:
    """Along a line, f(x) = d(x, p) − d(x, q) rises and then falls, or falls and then rises, not
    strictly.
    """
    signs = (
        root_sum_sign(
            [(1, square(x + 1, p)), (-1, square(x + 1, q)), (-1, square(x, p)), (1, square(x, q))]
        )
        for x in range(-6, 9)
    )
    return len(list(itertools.groupby(filter(None, signs)))) <= 2
