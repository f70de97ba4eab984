"""The line on a terminal that says what a long command is doing."""

from __future__ import annotations

import itertools
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from coreset_theory.text import printable

_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that rewrites the line. An empty text clears it, as leaving does.

    From here on SIGTERM acts as Ctrl-C, so that the long work ends its processes.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield _show
    finally:
        _show("")


def numbering_checks(show: Callable[[str], None]) -> Callable[[str], None]:
    """The `progress` of a search, which does not know how many checks it will need."""
    numbers = itertools.count(1)
    return lambda claim: show(f"[{next(numbers)}] checking {claim} …")


def _show(text: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        click.echo(_CLEAR_LINE + printable(text)[:width], nl=False, err=True)
