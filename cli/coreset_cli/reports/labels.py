"""The file that gives each row's cluster."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.core.arrays import Array
    from stable_coresets.io import Dataset


def check_labels_path(path: Path, inputs: Sequence[Path]) -> None:
    from stable_coresets.io import check_output

    check_output(path, inputs)
    if path.suffix.lower() in (".gz", ".parquet", ".npy", ".mtx", ".xlsx"):
        raise InputError(f"cannot write {path}: labels are written as plain CSV")


def write_labels(path: Path, labels: Array, data: Dataset, inputs: Sequence[Path]) -> None:
    """`row` counts the file's data rows from 1, as messages do, the dropped ones too."""
    from stable_coresets.io import write_atomically

    rows = data.file_rows[: len(labels)] + 1  # The second halves of tied ballots come last.
    with write_atomically(path, inputs=inputs) as draft:
        lines = map("{},{}".format, rows.tolist(), labels.tolist())
        draft.write_text("\n".join(["row,cluster", *lines, ""]))
