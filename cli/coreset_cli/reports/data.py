"""What was read from a file and what was left out, in words and as JSON."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stable_coresets.io import Dataset


def data_json(data: Dataset) -> dict[str, object]:
    return {
        "columns": data.columns,
        "skipped_columns": dict(data.skipped),
        "weights_column": data.weights_column,
        "dropped_rows": data.dropped_rows,
        "notes": data.notes,
    }


def data_lines(data: Dataset) -> Iterator[str]:
    if data.columns:
        yield f"  columns used: {_some(data.columns, data.named)}"
    by_reason = defaultdict(list)
    for name, reason in data.skipped.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        yield f"  columns skipped ({reason}): {_some(tuple(names), data.named)}"
    if data.weights_column is not None:
        yield f"  weights: column {data.weights_column}"
    if data.dropped_rows:
        yield f"  rows dropped for a missing, NaN or infinite value: {data.dropped_rows:,}"
    for note in data.notes:
        yield f"  {note}"


def _some(names: tuple[str, ...], named: bool) -> str:
    most = 40 if named else 8
    rest = f" and {len(names) - most:,} more (--json lists all)" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
