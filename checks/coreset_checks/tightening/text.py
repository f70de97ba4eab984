"""A bracket as the command line and a REPL show it, and in Markdown for a notebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from coreset_checks.reporting.notebook import markdown
from coreset_checks.reporting.text import in_full, wrapped
from coreset_theory import Verdict
from coreset_theory.logic.notation import LATEX
from coreset_theory.text import markdown_text, printable

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_checks.tightening.bracket import Bracket


def exactly(value: Fraction) -> str:
    """As a decimal where that is exact and shorter: 3.999, but 7/2 and 19/6."""
    decimal = f"{float(value):.12g}"
    return min(str(value), decimal, key=len) if Fraction(decimal) == value else str(value)


def bracket_text(bracket: Bracket, style: Callable[[str], str] = str) -> str:
    """The finding, every value tried, and the verdicts at its ends. `style` may colour them."""
    lines = [f"{printable(bracket.id)}   {style(printable(bracket.summary))}", ""]
    for verdict, values in _tried(bracket):
        lines.append(wrapped(", ".join(map(exactly, values)), f"  {verdict:<16}", 18))
    if bracket.gap:
        lines.append(wrapped(_gap(bracket), f"  {'gap':<16}", 18))
    if bracket.outcome != "error":
        lines.append(wrapped(_other_values(bracket), f"  {'other values':<16}", 18))
    lines.append("")
    lines += [in_full(result, style) for result in _grounds(bracket)]
    return "\n".join(lines)


def bracket_markdown(bracket: Bracket) -> str:
    """The same content as `bracket_text`."""
    items = []
    for verdict, values in _tried(bracket):
        numbers = ", ".join(map(LATEX.number, values))
        items.append(f"- *{verdict}:* ${LATEX.name(bracket.parameter)} = {numbers}$")
    if bracket.gap:
        items.append(f"- *gap:* {markdown_text(_gap(bracket))}")
    if bracket.outcome != "error":
        items.append(f"- *other values:* {markdown_text(_other_values(bracket))}")
    head = f"**{markdown_text(bracket.id)}**: {markdown_text(bracket.summary)}"
    return "\n\n".join([head, "\n".join(items), *map(markdown, _grounds(bracket))])


def result_at(bracket: Bracket, value: Fraction) -> Result:
    """The result at a value that was tried, under the name of that value."""
    return replace(bracket.probes[value], id=f"{bracket.parameter} = {exactly(value)}")


def _tried(bracket: Bracket) -> Iterator[tuple[Verdict, list[Fraction]]]:
    for verdict in Verdict:
        if values := bracket.values(verdict):
            yield verdict, values


def _grounds(bracket: Bracket) -> Iterator[Result]:
    for value in bracket.decisive:
        yield result_at(bracket, value)
    beyond = bracket.beyond
    if beyond and (not bracket.ends or beyond.result.counterexample):
        yield replace(beyond.result, id=beyond.text)


def _gap(bracket: Bracket) -> str:
    if bracket.proved is None or bracket.refuted is None:
        return f"no {bracket.safer} value was proved, so the claim may be false at all of them"
    low, high = map(exactly, sorted((bracket.refuted, bracket.proved)))
    return f"no value between {low} and {high} was proved or refuted"


def _other_values(bracket: Bracket) -> str:
    beyond = bracket.beyond
    if beyond is None:
        return "not checked; the claim need not be monotone"
    if beyond.result.verdict == Verdict.PROVED:
        return f"proved for {beyond.text} that the hypotheses allow"
    if beyond.result.verdict == Verdict.REFUTED:
        return f"it does not hold for {beyond.text}; a counterexample is below"
    return f"not proved for {beyond.text}, where the verdict is {beyond.result.verdict}"
