"""How verdicts are printed, and what they mean for the exit status."""

from __future__ import annotations

import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

import click

from coreset_cli.reports.output import printable

if TYPE_CHECKING:
    from pathlib import Path

    from coreset_checks.reporting.results import Result
    from coreset_theory import Claim
    from coreset_theory.evaluation.counterexample import Counterexample

Command = TypeVar("Command", bound=Callable[..., Any])

_COLOURS = {
    "proved": "green",
    "refuted": "red",
    "error": "red",
    "vacuous": "yellow",
    "unknown": "yellow",
}
MAX_MATRIX = 12
MAX_ENTRY = 400


def run_options(command: Command) -> Command:
    """--timeout and --seed."""
    limit = "Seconds for each claim.  [default: 20, or 120 with --thorough]"
    timeout = click.option("--timeout", type=float, help=limit)
    seed = click.option(
        "--seed",
        type=click.IntRange(0),
        default=0,
        show_default=True,
        help="Seed of every random choice.",
    )
    return timeout(seed(command))


def checked(
    claims: Sequence[Claim],
    timeout: float | None,
    seed: int,
    thorough: bool = False,
    effort: int = 0,
    resume: Path | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Each verdict in turn. On a terminal, a line says which claim is being checked."""
    from coreset_checks.running.checking import check_all
    from coreset_checks.running.cluster import cluster_at

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        cluster_at(scheduler) as executor,
        closing(
            check_all(
                claims, timeout, seed, thorough, effort=effort, executor=executor, resume=resume
            )
        ) as results,
    ):
        for number, claim in enumerate(claims, start=1):
            progress(f"[{number}/{len(claims)}] checking {printable(claim.id)} …")
            result = next(results)
            progress("")
            yield result


def exit_status(claims: Sequence[Claim], results: Sequence[Result]) -> int:
    """2 for an error, else 1 for a verdict that is not the wanted one, else 3 for unknown."""
    statuses = {_status(claim, result) for claim, result in zip(claims, results, strict=True)}
    return next((status for status in (2, 1, 3) if status in statuses), 0)


def styled(verdict: str, width: int = 0) -> str:
    return click.style(verdict.ljust(width), fg=_COLOURS.get(verdict), bold=True)


def wrapped(text: str, first: str, indent: int) -> str:
    """`text` after `first`, with later lines under its start."""
    width = max(shutil.get_terminal_size((120, 24)).columns - indent, 40)
    lines = textwrap.wrap(printable(text), width, break_on_hyphens=False, break_long_words=False)
    return first + ("\n" + " " * indent).join(lines)


def in_full(result: Result) -> str:
    """A verdict with its scope, axioms and counterexample."""
    by = (
        f"   by {result.engine}"
        if result.engine and result.verdict not in ("error", "cited")
        else ""
    )
    lines = [
        f"{printable(result.id)}   {styled(result.verdict)}{by}   ({result.seconds:.2f} s)",
        "",
    ]
    entries = [("claimed", result.claimed.text)] if result.claimed else []
    entries += [("cause" if result.verdict == "error" else "scope", result.scope)]
    entries += [("axiom", axiom) for axiom in result.axioms] + [("note", n) for n in result.notes]
    lines += [wrapped(text, f"  {label:<10}", 12) for label, text in entries]
    if result.counterexample:
        lines += ["", *(f"  {printable(line)}" for line in _counterexample(result.counterexample))]
    return "\n".join(lines) + "\n"


def _counterexample(counterexample: Counterexample) -> Iterator[str]:
    from coreset_theory.logic.notation import TEXT

    example = counterexample.example
    if example and example.labels:
        used = {a for counts in example.counts.values() for a, c in enumerate(counts) if c}
        used |= {a for center in counterexample.centers.values() for a in center}
        yield "   ".join(f"p{a} = {example.labels[a]}" for a in sorted(used))
    elif example and not example.space.has_coordinates and 1 < len(example.rows) <= MAX_MATRIX:
        names = [TEXT.point(a, None) for a in range(len(example.rows))]
        table = [
            ["dist", *names],
            *([n, *map(str, row)] for n, row in zip(names, example.rows, strict=True)),
        ]
        width = max(len(cell) for row in table for cell in row) + 1
        yield from (row[0].ljust(4) + "".join(c.rjust(width) for c in row[1:]) for row in table)
    if setting := counterexample.setting(TEXT):
        yield "   ".join(map(_clipped, setting))
    yield from ("  " * fact.depth + _clipped(fact.text) for fact in counterexample.facts)


def _clipped(text: str) -> str:
    return text if len(text) <= MAX_ENTRY else f"{text[:MAX_ENTRY]} … (--json has it all)"


def _status(claim: Claim, result: Result) -> int:
    if result.verdict == claim.expect:
        return 0
    unwanted = claim.expect is not None or result.verdict in ("refuted", "vacuous")
    return {"error": 2, "unknown": 3}.get(result.verdict, int(unwanted))


def progress(text: str) -> None:
    """Rewrite the status line, if there is a terminal."""
    # No progress library: each draws from a thread, and threads do not survive a fork safely.
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", nl=False, err=True)
