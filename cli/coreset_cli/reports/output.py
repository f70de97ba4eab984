"""What every command's output has in common."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import click

from coreset_theory.text import printable


def print_lines(lines: Iterable[str]) -> None:
    """Each as one line, whatever a user's names in it hold."""
    click.echo("\n".join(map(printable, lines)))


def print_json(value: object) -> None:
    click.echo(json_text(value))


def json_text(value: object) -> str:
    """Standard JSON: exact numbers and infinities are strings, arrays are lists."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction) or (isinstance(value, float) and math.isinf(value)):
        return str(value)
    return value
