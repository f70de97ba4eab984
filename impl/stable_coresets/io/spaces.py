"""Files as points of a metric. `read_in_metric` is the one way in, for every metric."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.coreset_file import WEIGHT, load_coreset
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import MetricOptions, ReadOptions
from stable_coresets.io.points.baskets import (
    basket_rows,
    baskets_in,
    is_table,
    require_zero_one,
    table_in,
)
from stable_coresets.io.points.rankings import rankings_in
from stable_coresets.io.points.symbols import header_by_column, select_symbols
from stable_coresets.io.points.words import Words, coded, read_words
from stable_coresets.io.reading import blamed_on, is_matrix, read_coreset, read_points
from stable_coresets.io.tables.names import in_order
from stable_coresets.metrics import Metric, metric_for
from stable_coresets.metrics.rankings import Rankings

File = tuple[Path, ReadOptions]


@dataclass(frozen=True)
class MetricPoints:
    """Each set's `points` are in the form that functions take along with `metric=metric`.

    `spell` turns a center that such a function returns into the file's own names.
    """

    data: Dataset
    others: Sequence[Dataset]
    metric: str | Metric
    spell: Callable[[Any], Any] = lambda center: center


def read_in_metric(
    path: str | Path,
    metric: MetricOptions,
    options: ReadOptions | None = None,
    others: Sequence[File] = (),
) -> MetricPoints:
    """The data, and `others` (a coreset, centers) with the same columns, items and symbols."""
    file = Path(path), options or ReadOptions()
    others = [(other, replace(own, sheet=None)) for other, own in others]
    readers = {"hamming": _strings, "jaccard": _sets, "tree": _vertices, "matrix": _indices}
    if metric.name in readers:
        return readers[metric.name](file, others, metric)
    if isinstance(metric_for(metric.name), Rankings):
        return _rankings(file, others, metric)
    return _vectors(file, others, metric)


def _vectors(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    data = read_points(*file)
    return MetricPoints(data, [read_coreset(path, data, own) for path, own in others], metric.name)


def _read(
    file: File, select: Callable[[Words, ReadOptions], Dataset], data: Dataset | None = None
) -> Dataset:
    """Beside `data`, a file may be a stored coreset, which brings its own weights."""
    path, options = file
    with blamed_on(path):
        stored = load_coreset(path, options) if data else None
        if stored is None or data is None:
            return select(read_words(path, options), options)
        if options.weights not in (None, WEIGHT):
            raise InputError("it holds its own weights; leave out --coreset-weights")
        source = replace(coded(enumerate(stored.rows, 1), 0, text=False), names=stored.names)
        points = select(source, ReadOptions(columns=data.columns or None))
        return replace(points, weights=stored.weights, weights_column=WEIGHT)


def _rankings(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    with blamed_on(file[0]):
        data, items = rankings_in(read_words(*file), file[1])

    def select(source: Words, options: ReadOptions) -> Dataset:
        return rankings_in(source, options, items, data)[0]

    data = replace(data, notes=(*data.notes, "each row lists the items from best to worst"))
    rest = [_read(other, select, data) for other in others]
    return MetricPoints(data, rest, metric.name, lambda center: [items[k] for k in center])


def _strings(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    # Bits keep their values, since the metric completes an alphabet of bits.
    alphabet = {"0": 0, "1": 1}

    def select(source: Words, options: ReadOptions, like: Dataset | None = None) -> Dataset:
        symbols = select_symbols(source, options, header_by_column, like)
        return symbols.translated(lambda word: alphabet.setdefault(word, len(alphabet)), "")

    data = _read(file, select)
    rest = [_read(other, partial(select, like=data), data) for other in others]
    symbols_by_code = list(alphabet)
    return MetricPoints(
        data, rest, metric.name, lambda center: [symbols_by_code[k] for k in center]
    )


def _sets(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    with blamed_on(file[0]):
        source = None if is_matrix(file[0]) and not metric.baskets else read_words(*file)
    if source is None:
        read = _vectors(file, others, metric)
        data, *rest = sets = [read.data, *read.others]
        for (path, _), points in zip([file, *others], sets, strict=True):
            with blamed_on(path):
                require_zero_one(points)
    elif metric.baskets or (metric.baskets is None and not is_table(source)):
        data, *rest = _baskets(source, [file, *others])
    else:
        with blamed_on(file[0]):
            data = table_in(source, file[1], None)
        rest = [_read(other, partial(table_in, like=data), data) for other in others]
    items = np.array(data.columns, dtype=object)
    return MetricPoints(data, rest, metric.name, lambda center: items[center != 0].tolist())


def _baskets(first: Words, files: Sequence[File]) -> list[Dataset]:
    sources: list[Words] = []
    stored_weights = {}
    for path, options in files:
        with blamed_on(path):
            if sources and (stored := load_coreset(path, options)) is not None:
                stored_weights[len(sources)] = stored.weights
                sources.append(coded(enumerate(stored.rows, 1), 0, text=False))
                continue
            source = read_words(path, options) if sources else first
            sources.append(basket_rows(source, options, set(first.words) if sources else ()))
    used = ((source.words[code] for code in np.unique(source.codes)) for source in sources)
    items = in_order(set(chain.from_iterable(used)) - {""})
    sets = []
    for source, (path, options) in zip(sources, files, strict=True):
        with blamed_on(path):
            sets.append(baskets_in(source, options, items))
    for k, weights in stored_weights.items():
        sets[k] = replace(sets[k], weights=weights, weights_column=WEIGHT, notes=())
    return sets


def _of_the_space(options: ReadOptions) -> ReadOptions:
    """The options that apply to a --tree or --distances file too."""
    return ReadOptions(
        separator=options.separator, decimal_comma=options.decimal_comma, encoding=options.encoding
    )


def _vertices(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    from stable_coresets.io.points.finite_spaces import members_in, tree_in

    assert metric.tree is not None
    with blamed_on(metric.tree):
        own = _of_the_space(file[1])
        tree = tree_in(read_words(metric.tree, own), own)
    names = np.array(list(tree.vertices.codes), dtype=object)
    known = {name: k for k, name in enumerate(names)}

    def select(source: Words, options: ReadOptions) -> Dataset:
        members = members_in(source, options, known, "vertex of the tree")
        return replace(members, points=names[np.asarray(members.points)])

    data = _read(file, select)
    return MetricPoints(data, [_read(other, select, data) for other in others], tree)


def _indices(file: File, others: Sequence[File], metric: MetricOptions) -> MetricPoints:
    from stable_coresets.io.points.finite_spaces import members_in, read_distances

    path, own = file if metric.distances is None else (metric.distances, _of_the_space(file[1]))
    with blamed_on(path):
        matrix, names = read_distances(path, own)
    known = {name: k for k, name in enumerate(names or map(str, range(matrix.d)))}
    if not any(map(str.isdecimal, known)):
        known |= {str(k): k for k in range(matrix.d)}

    def select(source: Words, options: ReadOptions) -> Dataset:
        return members_in(source, options, known, "point of the matrix")

    if metric.distances is None:
        data = Dataset(np.arange(matrix.d)[:, None], (), False, notes=("each point of the matrix",))
        others = [(other, replace(options, header=None)) for other, options in others]
    else:
        data = _read(file, select)
    rest = [_read(other, select, data) for other in others]
    return MetricPoints(data, rest, matrix, lambda k: k if names is None else names[k])
