"""Verdicts in colour."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result

_COLOURS = {
    "proved": "green",
    "refuted": "red",
    "error": "red",
    "vacuous": "yellow",
    "unknown": "yellow",
}


def coloured_in_full(result: Result) -> str:
    """A verdict with its grounds."""
    from coreset_checks.reporting.text import in_full

    return in_full(result, styled)


def styled(verdict: str, width: int = 0) -> str:
    return click.style(verdict.ljust(width), fg=_COLOURS.get(verdict), bold=True)
