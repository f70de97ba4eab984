"""An audit's bounds in words. Printing rounds outwards, so a printed interval is still true."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from stable_coresets.core.report import Report

_PARAMETERS = {"stable": "η", "weak": "η", "strong": "ε", "rcda": "ε", "approximation": "ε"}
_GUARANTEES = {
    "stable": "If a center costs at most {slack} more than another on the coreset, it costs at "
    "most {upper} more than that one on the data.",
    "weak": "A center within {slack} of the best cost on the coreset is within {upper} of the "
    "best cost on the data.",
    "strong": "Every center's cost on the coreset is within {upper} of its cost on the data.",
    "rcda": "What a center costs beyond {reference} differs between coreset and data by at most "
    "{upper} of that center's cost on the data.",
    "approximation": "In each column, the shares of the coreset and of the data at or below any "
    "threshold differ by at most {points} percentage points.",
}


class Interval(Protocol):
    @property
    def lower(self) -> float: ...
    @property
    def upper(self) -> float: ...


def bounds_lines(
    bounds: Mapping[str, Interval],
    eps: Fraction,
    median: bool = True,
    scope: str = "every center in ℓ1",
) -> Iterator[str]:
    """`median` is whether RCDA is measured from one."""
    slack = Context(prec=20, rounding=ROUND_FLOOR).divide(eps.numerator, eps.denominator)
    yield f"Least parameters over {scope} (stable and weak at ε = {_plain(slack)}):"
    yield ""
    yield f"  {'':<18}{'at least':<14}at most"
    for notion, bound in bounds.items():
        lower, upper = _rounded(bound.lower, ROUND_FLOOR), _rounded(bound.upper, ROUND_CEILING)
        yield f"  {notion:<14}{_PARAMETERS[notion]:<4}{_plain(lower):<14}{_plain(upper)}"
    yield ""
    yield "Cost is the average distance to a center. The upper bounds guarantee:"
    yield ""
    for notion, bound in bounds.items():
        yield f"  {notion}: {_guarantee(notion, bound, slack, median)}"


def method_lines(notes: Mapping[str, str]) -> Iterator[str]:
    """Notions whose bounds came the same way share a line."""
    yield "How each bound was found, or why there is none:"
    yield ""
    for note in dict.fromkeys(notes.values()):
        yield f"  {', '.join(notion for notion in notes if notes[notion] == note)}: {note}"


def witnesses(report: Report) -> dict[str, Any]:
    """A lower bound of 0 needs no witness, so none is shown."""
    x, y = report.stable.witness
    found = {"stable x": x, "stable y": y} if report.stable.lower > 0 else {}
    bounds = {notion: getattr(report, notion) for notion in ("weak", "strong", "rcda")}
    return found | {notion: bound.witness for notion, bound in bounds.items() if bound.lower > 0}


def witness_lines(centers: Mapping[str, Any], spell: Callable[[Any], Any]) -> Iterator[str]:
    yield "Witnesses for the lower bounds above 0, and the reference center of rcda:"
    yield ""
    for name, center in centers.items():
        yield f"  {name:<11}{_written(spell(center))}"


def _written(center: Any) -> str:
    center = center.tolist() if hasattr(center, "tolist") else center
    if not isinstance(center, list):
        return str(center)
    rest = f", and {len(center) - 20:,} more (--json lists all)" if len(center) > 20 else ""
    return f"[{', '.join(map(str, center[:20]))}{rest}]"


def _guarantee(notion: str, bound: Interval, slack: Decimal, median: bool) -> str:
    if bound.lower == math.inf:
        return "Nothing: no finite parameter works."
    if bound.upper == math.inf:
        return "Nothing: no finite bound was proved."
    points = _plain(_rounded(bound.upper, ROUND_CEILING, digits=4).scaleb(2))
    return _GUARANTEES[notion].format(
        slack=f"{_plain(slack.scaleb(2))}%",
        upper=f"{points}%",
        points=points,
        reference="the data's median"
        if median
        else "the reference center (not known to be a median)",
    )


def _rounded(value: float, rounding: str, digits: int = 6) -> Decimal:
    return Context(prec=digits, rounding=rounding).create_decimal_from_float(value)


def _plain(value: Decimal) -> str:
    if value.is_infinite():
        return "inf"
    return format(value.normalize(), "f" if -7 < value.adjusted() < 9 else "e")
