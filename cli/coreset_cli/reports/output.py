"""What every command's output has in common."""

from __future__ import annotations

import json
import math
from fractions import Fraction
from typing import Any

import click

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON value and nothing else."
)


def printable(text: str) -> str:
    """One line in which a user's control characters are shown, not obeyed by the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def print_json(value: object) -> None:
    """Print standard JSON: exact numbers and infinities are strings, arrays are lists."""
    click.echo(json.dumps(_plain(value), allow_nan=False))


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
