"""The growth function and VC dimension, where they are known."""

from coreset_theory import Cases, claim
from coreset_theory.definitions.thresholds import ThresholdFunction, thresholds
from coreset_theory.definitions.vc_dimension import growth, shatters, vc_dimension


@claim(
    id="sanity-growth",
    source="The definitions of growth, shattering and VC dimension",
    expect="holds-in-scope",
    over=Cases("2 to 5 points of a line", lambda: range(2, 6)),
)
def sanity_growth(n: int) -> bool:
    """On a line, thresholds label m points in m + 1 ways, and so shatter one point and no two. A
    threshold accepts the points up to its level.
    """
    line = [(x,) for x in range(n)]
    family = thresholds(line)
    return (
        all(growth(family, line, m) == m + 1 for m in range(n + 1))
        and shatters(family, line[:1])
        and not shatters(family, line[:2])
        and vc_dimension(family, line) == 1
        and list(filter(ThresholdFunction(0, 1), line)) == line[:2]
    )
