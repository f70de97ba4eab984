"""A tree's edges, a matrix of distances, and lists of their points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.parts import is_matrix
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import select_symbols
from stable_coresets.io.points.words import Labels, Words, read_words, words_in
from stable_coresets.io.reading import read_matrix
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import listed
from stable_coresets.metrics.finite import FiniteSpaceError
from stable_coresets.metrics.matrix import MatrixMetric
from stable_coresets.metrics.tree import TreeMetric


def read_tree(path: Path, options: ReadOptions) -> tuple[TreeMetric, tuple[str, ...]]:
    """From rows `u,v` or `u,v,length`, the tree, and a note on the header if there is one."""
    # Vertices may count the rows, and the last edge may be the sum of the others.
    options = replace(options, keep_counters=True, skip_footer=0)
    symbols = select_symbols(read_words(path, options, _could_be_edge), options)
    codes, source, vertices = symbols.codes, symbols.source, Labels(options)
    if codes.shape[1] not in (2, 3):
        raise InputError(f"an edge is u,v or u,v,length, but its rows have {codes.shape[1]} fields")
    ends = [[vertices.names[vertices.add(source.words[k])] for k in pair] for pair in codes[:, :2]]
    lengths = source.numbers(codes[:, 2:], symbols.data.file_rows).tolist()
    try:
        tree = TreeMetric([(*pair, *length) for pair, length in zip(ends, lengths, strict=True)])
    except FiniteSpaceError as error:
        raise InputError(f"{symbols.place(error.indices[0])}: {error}") from error
    return tree, (f"the tree's header is {listed(source.names)}",) if source.names else ()


def _could_be_edge(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool | None:
    """An edge has a number in it, or an end in another edge. `below` may not hold them all."""
    cells = list(filter(None, row))
    if not below or any(map(is_number, cells)) or words_in([row]) & words_in(below):
        return True
    is_lengthless = len(cells) == 2 and len(below) >= 1000
    return None if is_lengthless and not all(map(is_number, words_in(below))) else False


def read_distances(path: Path, options: ReadOptions) -> tuple[MatrixMetric, Sequence[str] | None]:
    """The metric, and its points' names if the file has them above or beside the numbers."""
    if options.columns is not None or options.weights is not None or options.drop_missing:
        raise InputError("a distance matrix takes no --columns, --weights or --drop-missing")
    if is_matrix(path):
        return MatrixMetric(read_matrix(path, options)), None
    source = read_words(path, replace(options, header=False), _has_several_cells)
    distances, names = _square(source, options)
    try:
        return MatrixMetric(distances), names
    except FiniteSpaceError as error:
        key = ", ".join(
            f"{k} is {names[k][:60]!r}" if names else f"{k} is data row {k + 1}"
            for k in error.indices
        )
        raise InputError(f"{error}, where {key}") from error


def _has_several_cells(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    return sum(map(bool, row)) > 1 or not below


def _square(source: Words, options: ReadOptions) -> tuple[Array, Sequence[str] | None]:
    """Names may be numbers, so the shape tells whether the first row and column hold them."""
    codes, above, header = source.rectangle(), source.names, options.header
    filled = np.asarray(codes.any(axis=0) | (not source.text))
    codes, first = codes[:, filled], list(compress(source.row(0), filled))
    if header is None:
        header = len(codes) == codes.shape[1] + 1 or not all(map(is_number, first[1:]))
        header = header or (len(codes) == codes.shape[1] and not is_number(first[0]))
    if source.text and header:
        above, codes = first, codes[1:]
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
    return source.numbers(codes[:, -n:], np.arange(-n, 0)), names


def could_be_member(known: Labels, row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    return not below or any(is_number(cell) or known.find(cell) is not None for cell in row)


def members_in(source: Words, options: ReadOptions, known: Labels, what: str) -> Dataset:
    """One column that lists points of a finite space, as their numbers in `known`."""
    symbols = select_symbols(source, replace(options, skip_footer=0))
    if len(symbols.data.columns) != 1:
        raise InputError(
            f"it must list one point to a row, but has the columns {listed(symbols.data.columns)}; "
            "--columns chooses one, and --weights or --coreset-weights names the weights"
        )
    data = symbols.translated(known.find, f"which is no {what} ({listed(known.names, 5)})")
    if data.named and source.text:
        return replace(data, notes=(*data.notes, f"{data.columns[0]!r} is read as a header"))
    return data
