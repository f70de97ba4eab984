"""What was read from a file and what was left out, in words and as JSON."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coreset_theory.text import shortened

if TYPE_CHECKING:
    from stable_coresets.io.dataset import Selection

MAX_NAMES = 40
MAX_NUMBERED = 8


def data_json(data: Selection) -> dict[str, object]:
    return {
        "columns": data.columns,
        "skipped_columns": dict(data.skipped),
        "weights_column": data.weights_column,
        "dropped_rows": data.dropped_rows,
        "notes": data.notes,
    }


def data_lines(data: Selection) -> Iterator[str]:
    if data.columns:
        yield f"  columns used: {_columns(data.columns, data.named)}"
    by_reason = defaultdict(list)
    for name, reason in data.skipped.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        yield f"  columns skipped ({reason}): {_columns(tuple(names), data.named)}"
    if data.weights_column is not None:
        yield f"  weights: column {data.weights_column}"
    if data.dropped_rows:
        yield f"  rows dropped for a missing, NaN or infinite value: {data.dropped_rows:,}"
    for note in data.notes:
        yield f"  {note}"


def _columns(names: tuple[str, ...], named: bool) -> str:
    return shortened(names, MAX_NAMES if named else MAX_NUMBERED)
