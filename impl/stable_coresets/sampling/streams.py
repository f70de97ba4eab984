"""A uniform sample of an iterator of rows, or of blocks of rows, which is read once."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array, as_numbers, as_table, holds_symbols, is_sparse
from stable_coresets.core.draws import Seed
from stable_coresets.core.sample import Sample
from stable_coresets.sampling.reservoir import Reservoir

_ROWS_PER_BLOCK = 1024


def sample_stream(stream: Iterator[Any], size: int, seed: Seed, replace: bool) -> Sample:
    """The first block settles whether the rows are numbers, or symbols, strings or sets."""
    reservoir: Reservoir[tuple[int, Any]] = Reservoir(size, seed, replace)
    blocks = _blocks(stream)
    first = list(islice(blocks, 1))
    read = _read_symbols if any(map(holds_symbols, first)) else _read_numbers
    indices, points = read(chain(first, blocks), reservoir)
    return Sample(np.array(indices), points, np.full(len(indices), reservoir.n / len(indices)))


def _read_symbols(
    blocks: Iterator[Any], reservoir: Reservoir[tuple[int, Any]]
) -> tuple[Sequence[int], list[Any]]:
    for block in blocks:
        rows = block if isinstance(block, list) else np.asarray(block).tolist()
        reservoir.offer(len(rows), partial(_numbered, rows, reservoir.n))
    indices, points = zip(*reservoir.rows(), strict=True)
    return indices, list(points)


def _read_numbers(
    blocks: Iterator[Any], reservoir: Reservoir[tuple[int, Any]]
) -> tuple[Sequence[int], Array]:
    layout = None
    for block in blocks:
        table = as_table(block, "the data")
        if is_sparse(table.matrix):
            raise InputError("the blocks of a stream must be dense")
        count, d = table.matrix.shape
        layout = layout or (d, table.names)
        if layout != (d, table.names):
            raise InputError(f"the stream's columns change at row {reservoir.n}")
        reservoir.offer(count, partial(_numbered, table.matrix, reservoir.n))
    indices, rows = zip(*reservoir.rows(), strict=True)
    points = np.array(rows)
    if len({row.dtype for row in rows}) > 1:
        points = as_numbers(np.array([list(row) for row in rows], dtype=object), "the data")
    return indices, points


def _blocks(stream: Iterator[Any]) -> Iterator[Any]:
    """Rows are copied as they arrive, since a producer may use one buffer for them all."""
    for item in stream:
        if len(getattr(item, "shape", ())) != 2:
            yield [copy.copy(item), *map(copy.copy, islice(stream, _ROWS_PER_BLOCK - 1))]
        elif item.shape[0]:
            yield item


def _numbered(rows: Any, start: int, chosen: Array) -> list[tuple[int, Any]]:
    return [(start + k, copy.copy(rows[k])) for k in chosen.tolist()]
