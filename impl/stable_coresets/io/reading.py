"""Reads a file of points, in the format that its name says."""

from __future__ import annotations

import csv
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.coreset_file import coordinates_of, load_coreset, refuse_own_columns
from stable_coresets.io.dataset import Dataset, Selection
from stable_coresets.io.formats.delimited import open_delimited
from stable_coresets.io.formats.matrices import read_matrix_market, read_npy
from stable_coresets.io.formats.parquet import open_parquet
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.cells import numbers_in
from stable_coresets.io.tables.names import folded, listed, numbered
from stable_coresets.io.tables.selection import from_matrix, from_table, is_row_index
from stable_coresets.io.tables.table import CellTable, Matrix

_TABLES = {
    **{kind + gz: open_delimited for kind in (".csv", ".tsv", ".txt") for gz in ("", ".gz")},
    ".xlsx": open_delimited,
    ".parquet": open_parquet,
    ".pq": open_parquet,
}
_MATRICES = {".npy": read_npy, ".mtx": read_matrix_market, ".mtx.gz": read_matrix_market}


def read_points(path: str | Path, options: ReadOptions | None = None) -> Dataset:
    """The file's numeric columns, or those that `options` names. Raises InputError."""
    options = options or ReadOptions()
    with _opened(Path(path), options) as source:
        data = _select(source, options)
        refuse_own_columns(data)
        return data


def read_coreset(path: str | Path, data: Selection, options: ReadOptions | None = None) -> Dataset:
    """Points with the columns of `data`: by name if both files have names, else in order."""
    options = replace(options or ReadOptions(), columns=None, sheet=None)
    with blamed_on(Path(path)):
        if (stored := load_coreset(Path(path), options)) is not None:
            return coordinates_of(stored, data, options)
    with _opened(Path(path), options) as source:
        named = isinstance(source, CellTable) and source.named
        names = source.names if isinstance(source, CellTable) else numbered(source.shape[1])
        if isinstance(source, CellTable) and named and data.named:
            _refuse_mismatch(source, data, options)
            options = replace(options, columns=data.columns)
        elif not named and not data.named and _same_layout(names, data, options):
            options = replace(options, columns=data.columns)
        coreset = _select(source, options)
        if len(coreset.columns) != len(data.columns):
            raise InputError(
                f"the dimensions differ: it has {len(coreset.columns):,} numeric columns, and "
                f"the data {len(data.columns):,}; --coreset-weights names a column of weights"
            )
        return coreset


@contextmanager
def _opened(path: Path, options: ReadOptions) -> Iterator[CellTable | Matrix]:
    with blamed_on(path), open_source(path, options, typed=True) as source:
        yield source


def is_matrix(path: Path) -> bool:
    return _kind(path) in _MATRICES


def is_parquet(path: Path) -> bool:
    return _TABLES.get(_kind(path)) is open_parquet


def is_text(path: Path) -> bool:
    return _TABLES.get(_kind(path)) is open_delimited


def _kind(path: Path) -> str:
    if not path.is_file():
        raise InputError("not a file" if path.exists() else "no such file")
    kind = next((k for k in (*_TABLES, *_MATRICES) if path.name.lower().endswith(k)), None)
    if kind is None:
        raise InputError(f"its name ends in none of {', '.join([*_TABLES, *_MATRICES])}")
    if path.stat().st_size == 0:
        raise InputError("it is empty")
    return kind


@contextmanager
def open_source(
    path: Path, options: ReadOptions, typed: bool = False
) -> Iterator[CellTable | Matrix]:
    kind = _kind(path)
    if kind in _MATRICES:
        yield _oriented(_MATRICES[kind](path), options)
    elif options.transpose:
        raise InputError("--transpose is for .npy and Matrix Market files")
    else:
        opener = partial(open_delimited, typed=typed) if is_text(path) else open_parquet
        with opener(path, options) as table:
            yield table


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Whatever goes wrong with the file becomes one line that starts with its name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except MemoryError as error:
        raise InputError(f"{path}: it does not fit in memory") from error
    except (OSError, EOFError, ValueError, OverflowError, csv.Error, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {' '.join(str(error).split())[:200]}") from error


def _oriented(matrix: Matrix, options: ReadOptions) -> Matrix:
    if not options.transpose:
        return matrix
    return matrix.T if isinstance(matrix, np.ndarray) else matrix.T.tocsr()


def _select(source: CellTable | Matrix, options: ReadOptions) -> Dataset:
    return (
        from_table(source, options)
        if isinstance(source, CellTable)
        else from_matrix(source, options)
    )


def _same_layout(names: Sequence[str], data: Selection, options: ReadOptions) -> bool:
    return set(names) - {options.weights} == {*data.columns, *data.skipped}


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
        if not isinstance(column, str) and not is_row_index(name, column):
            raise InputError(
                f"the dimensions differ: its column {name!r} is no coordinate of the data; "
                "name it with --coreset-weights if it holds weights, or remove it"
            )
