"""Reads a file of vectors into memory."""

from __future__ import annotations

import csv
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.structure import Tally, is_saved_index
from stable_coresets.io.batches import Batch, names_of, scan
from stable_coresets.io.coreset_file import coordinates_of, load_coreset, refuse_own_columns
from stable_coresets.io.dataset import Dataset, Selection
from stable_coresets.io.formats.parts import parts_of
from stable_coresets.io.limits import MAX_MATRIX_COLUMNS, limit_shape
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import numbers_in
from stable_coresets.io.tables.exactness import side_by_side
from stable_coresets.io.tables.names import folded, listed
from stable_coresets.io.tables.table import CellTable, Matrix


def read_points(path: str | Path, options: ReadOptions | None = None) -> Dataset:
    """The file's numeric columns, or those that `options` names. Raises InputError."""
    return read_labelled(path, (), options or ReadOptions())[0]


def read_labelled(
    path: str | Path, label_columns: Sequence[str], options: ReadOptions
) -> tuple[Dataset, dict[str, Array]]:
    """The points, and each data row's text in the label columns. A blank is a missing value."""
    with blamed_on(Path(path)):
        data, labels = _read(Path(path), options, label_columns)
        refuse_own_columns(data)
        return data, labels


def read_coreset(path: str | Path, data: Selection, options: ReadOptions | None = None) -> Dataset:
    """Points with the columns of `data`: by name if both files have names, else in order."""
    options = replace(options or ReadOptions(), columns=None, sheet=None, keep_counters=True)
    with blamed_on(path := Path(path)):
        if (stored := load_coreset(path, options)) is not None:
            return coordinates_of(stored, data)
        if _has_columns_of(data, path, options):
            options = replace(options, columns=data.columns)
        coreset = _read(path, options)[0]
        if len(coreset.columns) != len(data.columns):
            raise InputError(
                f"the dimensions differ: it has {len(coreset.columns):,} numeric columns, and "
                f"the data {len(data.columns):,}; --coreset-weights names a column of weights"
            )
        return coreset


def read_matrix(path: Path, options: ReadOptions) -> Matrix:
    """All of a file for which `is_matrix` holds."""
    [matrix] = parts_of(path, options)
    assert not isinstance(matrix, CellTable)
    return matrix


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Whatever goes wrong with the file becomes one line that starts with its name."""
    try:
        yield
    except InputError as error:
        blamed = InputError(f"{path}: {error}")
        if re.search(r" \(?--[a-z]", str(error)):
            blamed.add_note(
                "In Python, options are fields of ReadOptions or MetricOptions: --drop-missing is "
                "drop_missing=True, --no-header is header=False, and so on."
            )
        raise blamed from error
    except MemoryError as error:
        raise InputError(f"{path}: it does not fit in memory") from error
    except (OSError, EOFError, ValueError, OverflowError, csv.Error, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {' '.join(str(error).split())[:200]}") from error
    except duckdb.Error as error:
        raise InputError(f"{path}: {str(error).splitlines()[0][:300]}") from error


def _read(
    path: Path, options: ReadOptions, label_columns: Sequence[str] = ()
) -> tuple[Dataset, dict[str, Array]]:
    batches: list[Batch] = []

    def keep(batch: Batch) -> None:
        batches.append(batch)
        if isinstance(batch.part, CellTable):
            rows, width = batch.start + batch.missing.size, len(batch.numeric)
            limit_shape(rows, width, rows * width, MAX_MATRIX_COLUMNS)

    choice, notes = scan(path, options, keep, labels=label_columns)
    first = batches[0]
    points = first.values
    if isinstance(first.part, CellTable):
        place = {k: j for j, k in enumerate(first.numeric)}
        pieces = ([batch.values[place[k]] for batch in batches] for k in choice.positions)
        points = side_by_side(dict(zip(choice.columns, pieces, strict=True)))
    weights = [batch.weights for batch in batches if batch.weights is not None]
    missing = np.concatenate([batch.missing for batch in batches])
    labels = {name: np.concatenate([b.labels[name] for b in batches]) for name in first.labels}
    data = choice.dataset(points, np.concatenate(weights) if weights else None, missing, notes)
    return data, labels


def _has_columns_of(data: Selection, path: Path, options: ReadOptions) -> bool:
    """Whether the data's columns are to be found in the file by their names or numbers."""
    for part in parts_of(path, options):
        if not isinstance(part, CellTable) or not part.named:
            names = set(names_of(part)) - {options.weights}
            return not data.named and names == {*data.columns, *data.skipped}
        if data.named:
            _refuse_mismatch(part, data, options)
    return data.named


def _refuse_mismatch(table: CellTable, data: Selection, options: ReadOptions) -> None:
    """Numbers that the data has no column for are weights or another dimension, not noise."""
    present = set(map(folded, table.names))
    absent = [name for name in data.columns if folded(name) not in present]
    if absent:
        raise InputError(f"the dimensions differ: it lacks the data's column {listed(absent)}")
    known = set(map(folded, [*data.columns, *data.skipped, options.weights or ""]))
    extra = [k for k, name in enumerate(table.names) if folded(name) not in known]
    for k, column in numbers_in(table, extra).items():
        name = table.names[k]
        if not isinstance(column, str) and not is_saved_index(name, Tally().add(column.values)):
            raise InputError(
                f"the dimensions differ: its column {name!r} is no coordinate of the data; "
                "name it with --coreset-weights if it holds weights, or remove it"
            )
