"""A median and what is proved about it, in plain words. Bounds are rounded outwards."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from coreset_theory.text import shortened
from stable_coresets.core.rounding import format_down, percent_up

if TYPE_CHECKING:
    from stable_coresets.solvers.result import Median

MAX_COORDINATES = 200


def median_lines(found: Median, center: Any, fair: bool) -> Iterator[str]:
    """`center` is in the user's names."""
    bound = f"{found.cost:.9g}" if found.optimal else format_down(found.lower_bound, digits=9)
    yield f"center       {_format_center(center)}"
    yield f"cost         {found.cost:.9g}, the average distance on the whole data"
    yield f"lower bound  {bound}"
    yield f"gap          {_percent(found.gap)} of the cost"
    yield f"method       {found.method}"
    if found.rule is not None:
        yield f"ties         {found.rule}"
    yield ""
    yield from _proved(found, "fair ranking" if fair else "center")


def _proved(found: Median, kind: str) -> Iterator[str]:
    if (sample := found.guarantee) is not None:
        near = "optimal" if sample.eps < 1e-6 else f"within {_percent(sample.eps)} of the optimum"
        near = "of unknown quality" if math.isinf(sample.eps) else near
        yield f"It was solved on a sample of {sample.size:,}, where it is {near}."
        if math.isinf(sample.eta):
            yield "The audit has no upper bound for this sample."
        else:
            yield (
                f"It is proved that on the whole data it costs at most {_percent(sample.eta)} "
                f"more than the best {kind}."
            )
    if found.optimal:
        yield f"It is optimal: no {kind} costs less, but for rounding."
    elif found.lower_bound == 0:
        yield f"Nothing is proved about its distance from the best {kind}."
    elif sample is None or found.cost / found.lower_bound < 1 + 0.99 * sample.eta:
        excess = _percent(found.cost / found.lower_bound - 1)
        yield f"By the lower bound, it costs at most {excess} more than the best {kind}."


def _percent(share: float) -> str:
    return percent_up(share, digits=3)


def _format_center(center: Any) -> str:
    center = center.tolist() if hasattr(center, "tolist") else center
    if not isinstance(center, list):
        return str(center)
    words = [repr(word) if "," in str(word) else str(word) for word in center]
    return f"[{shortened(words, MAX_COORDINATES)}]"
