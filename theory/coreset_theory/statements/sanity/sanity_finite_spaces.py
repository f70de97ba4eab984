"""The points of each finite space."""

from coreset_theory import Cases, claim
from coreset_theory.spaces import space_named

_COUNTS = {"hamming": 16, "jaccard": 16, "kendall": 24, "footrule": 24, "breakpoint": 12, "tree": 4}


@claim(
    id="sanity-finite-spaces",
    source="The definitions of the spaces",
    expect="holds-in-scope",
    over=Cases("each finite space of size 4", _COUNTS.items),
)
def sanity_finite_spaces(name: str, count: int) -> bool:
    """There are 2ᵈ strings or sets, d! rankings and d!/2 genomes, and no two are at distance 0."""
    rows, _ = space_named(name).listing(4)
    return len(rows) == count and all(row.count(0) == 1 for row in rows)
