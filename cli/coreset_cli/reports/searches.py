"""What the commands that check one claim after another have in common."""

from __future__ import annotations

import itertools
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from coreset_cli.reports.output import printable
from coreset_cli.reports.verdicts import progress


@contextmanager
def showing_progress() -> Iterator[Callable[[str], None]]:
    """On a terminal, a line that says what is being checked. An empty text clears it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    numbers = itertools.count(1)

    def show(text: str) -> None:
        line = text and f"[{next(numbers)}] checking {printable(text)} …"
        progress(line[: shutil.get_terminal_size().columns - 1])

    try:
        yield show
    finally:
        show("")
