"""A tree's edges, a matrix of distances, and lists of their points."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import below_title, numbers_of, rectangle, select_symbols
from stable_coresets.io.points.words import Words, read_words
from stable_coresets.io.reading import is_matrix, open_source
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import listed
from stable_coresets.metrics.finite import FiniteSpaceError
from stable_coresets.metrics.matrix import MatrixMetric
from stable_coresets.metrics.tree import TreeMetric

_ENDS = {"source target", "from to", "parent child", "child parent", "u v", "node1 node2"}


def tree_in(source: Words, options: ReadOptions) -> TreeMetric:
    """Rows `u,v` or `u,v,length`. The vertices keep their names."""
    symbols = select_symbols(source, options, _names_edges)
    codes, words = np.asarray(symbols.data.points), source.words
    if codes.shape[1] not in (2, 3):
        raise InputError(f"an edge is u,v or u,v,length, but its rows have {codes.shape[1]} fields")
    ends = [(words[u], words[v]) for u, v in codes[:, :2].tolist()]
    lengths = numbers_of(symbols.source, codes[:, 2:], symbols.rows, options).tolist()
    try:
        return TreeMetric([(*pair, *length) for pair, length in zip(ends, lengths, strict=True)])
    except FiniteSpaceError as error:
        raise InputError(f"{symbols.place(error.indices[0])}: {error}") from error


def _names_edges(source: Words) -> bool:
    """Any other first row is an edge: taken for a header, a loose edge would go unnoticed."""
    codes, first = rectangle(source), source.row(0)
    if len(codes) == 1 or np.isin(codes[0, codes[0] > 0], codes[1:]).any():
        return False
    ends = " ".join(filter(None, first)).lower()
    named = list(filter(None, first))
    return ends in _ENDS or (len(named) > 2 and not is_number(named[2]))


def read_distances(path: Path, options: ReadOptions) -> tuple[MatrixMetric, Sequence[str] | None]:
    """The metric, and its points' names if the file has them above or beside the numbers."""
    if options.columns is not None or options.weights is not None or options.drop_missing:
        raise InputError("a distance matrix takes no --columns, --weights or --drop-missing")
    if is_matrix(path):
        with open_source(path, options) as matrix:
            return MatrixMetric(matrix), None
    distances, names = _square(below_title(read_words(path, options), options), options)
    try:
        return MatrixMetric(distances), names
    except FiniteSpaceError as error:
        key = ", ".join(
            f"{k} is {names[k][:60]!r}" if names else f"{k} is data row {k + 1}"
            for k in error.indices
        )
        raise InputError(f"{error}, where {key}") from error


def _square(source: Words, options: ReadOptions) -> tuple[Array, Sequence[str] | None]:
    codes, above, header = rectangle(source), source.names, options.header
    filled = np.asarray(codes.any(axis=0) | (not source.text))
    codes, first = codes[:, filled], list(compress(source.row(0), filled))
    if header is None:
        header = len(codes) == codes.shape[1] + 1 or not all(map(is_number, first[1:]))
        header = header or (len(codes) == codes.shape[1] and not is_number(first[0]))
    if source.text and header:
        above, source, codes = first, source.below_first(), codes[1:]
    n, width = codes.shape
    if width not in (n, n + 1):
        raise InputError(
            f"a distance matrix is square, but it has {n:,} rows of {width:,} fields; to audit a "
            "list of points, give the matrix as --distances"
        )
    beside = [source.words[code] for code in codes[:, 0]] if width > n else None
    above = None if above is None else list(above[-n:])
    if above and beside and above != beside:
        raise InputError(f"its rows are {listed(beside, 5)}, but its columns {listed(above, 5)}")
    names = above or beside
    if names and len(set(names) - {""}) < n:
        raise InputError(f"its points' names, {listed(names, 8)}, have a repeat or a gap")
    return numbers_of(source, codes[:, -n:], np.arange(n), options), names


def members_in(source: Words, options: ReadOptions, known: Mapping[str, int], what: str) -> Dataset:
    """One column that lists points of a finite space, as their numbers in `known`."""

    def is_header(source: Words) -> bool:
        first = source.row(0)
        return len(source.lines) > 1 and not any(w in known or is_number(w) for w in first)

    symbols = select_symbols(source, options, is_header)
    if len(symbols.data.columns) != 1:
        raise InputError(
            f"it must list one point to a row, but has the columns {listed(symbols.data.columns)}; "
            "--columns chooses one, and --weights or --coreset-weights names the weights"
        )
    data = symbols.translated(known.get, f"which is no {what} ({listed(list(known), 5)})")
    if data.named and source.text:
        return replace(data, notes=(*data.notes, f"{data.columns[0]!r} is read as a header"))
    return data
