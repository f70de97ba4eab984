"""A verdict in plain text, as the command line and a REPL show it."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from coreset_theory.logic.notation import TEXT
from coreset_theory.proofs.wording import lines_of
from coreset_theory.text import printable

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory.evaluation.counterexample import Counterexample
    from coreset_theory.evaluation.example import Example
    from coreset_theory.proofs.proof import Theorem

MAX_MATRIX = 12
MAX_ENTRY = 400


def wrapped(text: str, first: str, indent: int) -> str:
    """`text` after `first`, with later lines under its start."""
    width = max(shutil.get_terminal_size((120, 24)).columns - indent, 40)
    lines = textwrap.wrap(printable(text), width, break_on_hyphens=False, break_long_words=False)
    return first + ("\n" + " " * indent).join(lines)


def in_full(result: Result, style: Callable[[str], str] = str) -> str:
    """A verdict with its scope, axioms and counterexample. `style` may colour the verdict."""
    head = [printable(result.id), style(result.verdict)]
    if result.engine and result.verdict not in ("error", "cited"):
        head.append(f"by {result.engine}")
    head.append(f"({result.seconds:.2f} s)")
    lines = ["   ".join(head), ""]
    if result.claimed:
        lines.append(wrapped(result.claimed.formula.text, f"  {'claimed':<10}", 12))
        lines += [
            wrapped(fact.text, f"  {label:<10}", 12) for label, fact in result.claimed.context
        ]
    lines += [wrapped(text, f"  {label:<10}", 12) for label, text in grounds(result)]
    if result.proof is not None:
        lines += ["", *proof_lines(result.proof)]
    if result.counterexample:
        lines += ["", *(f"  {printable(line)}" for line in _counterexample(result.counterexample))]
    return "\n".join(lines) + "\n"


def grounds(result: Result) -> Iterator[tuple[str, str]]:
    """What the verdict rests on, as labels and sentences."""
    yield "cause" if result.verdict == "error" else "scope", result.scope
    if result.axioms:
        yield "uses", "; ".join(result.axioms)
    if result.checked_by == "certificate":
        yield "checked", "by certificate: each step was rebuilt, and the arithmetic redone exactly"
    elif result.checked_by:
        yield "checked", f"by {result.checked_by}: no multipliers were found for its arithmetic"
    for note in result.notes:
        yield "note", note


def proof_lines(theorem: Theorem) -> Iterator[str]:
    """Each numbered inequality, with its reason below it."""
    for line in lines_of(theorem):
        margin = "  " * (1 + line.statement.depth)
        head = margin if line.number is None else f"{margin}{f'({line.number})':<5}"
        yield wrapped(line.statement.text, head, len(head) + 2)
        if line.reason:
            yield wrapped(line.reason.text, " " * (len(head) + 4), len(head) + 4)


def shows_matrix(example: Example) -> bool:
    """Whether the points are best described by the table of their distances."""
    plain = not example.labels and not example.space.has_coordinates
    return plain and 1 < len(example.rows) <= MAX_MATRIX


def _counterexample(counterexample: Counterexample) -> Iterator[str]:
    if counterexample.example and shows_matrix(counterexample.example):
        yield from _matrix(counterexample.example)
    if setting := counterexample.setting(TEXT):
        yield "   ".join(map(_clipped, setting))
    yield from ("  " * fact.depth + _clipped(fact.text) for fact in counterexample.facts)


def _matrix(example: Example) -> Iterator[str]:
    names = [TEXT.point(a, None) for a in range(len(example.rows))]
    rows = ([name, *map(str, row)] for name, row in zip(names, example.rows, strict=True))
    table = [["dist", *names], *rows]
    width = max(len(cell) for row in table for cell in row) + 1
    for label, *cells in table:
        yield label.ljust(4) + "".join(cell.rjust(width) for cell in cells)


def _clipped(text: str) -> str:
    return text if len(text) <= MAX_ENTRY else f"{text[:MAX_ENTRY]} … (--json has it all)"
