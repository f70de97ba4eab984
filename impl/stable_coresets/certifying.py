"""Turns an audit's report into a certificate, and arrays into what its checker reads."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from coreset_theory.certificates.certificate import Bounds, Certificate, Cut, Witness
from coreset_theory.certificates.points import Column, PointSet
from coreset_theory.errors import InputError
from stable_coresets.core.column_source import ColumnSource
from stable_coresets.core.report import Center, Interval, Leaf, Report, Split
from stable_coresets.core.sample import points_and_weights
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.parts import format_of
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.tables.exactness import exact_array


def certify(
    report: Report,
    data: PointSet,
    coreset: PointSet,
    loading: Mapping[str, object] | None = None,
    *,
    columns: Sequence[str] | None = None,
    weights_column: str | None = None,
) -> Certificate:
    """The certificate of an audit of these two sets. Nothing is checked here.

    The other arguments tell `coresets recheck` how to read the two sets from their files.
    """
    if report.approximation is None:
        raise InputError("only an audit over all of ℝᵈ in ℓ1 has a certificate")
    x, y = report.stable.witness
    coordinate, threshold = report.approximation.witness
    return Certificate(
        data_sha256=data.sha256(),
        loading=loading or {},
        coreset=coreset,
        eps=Fraction(repr(float(report.eps))),
        reference=_center(report.reference),
        stable=_bounds(report.stable, (_center(x), _center(y)), report.proofs.get("stable")),
        weak=_bounds(report.weak, _center(report.weak.witness), report.proofs.get("weak")),
        strong=_bounds(report.strong, _center(report.strong.witness)),
        rcda=_bounds(report.rcda, _center(report.rcda.witness)),
        approximation=_bounds(report.approximation, (int(coordinate), _rational(threshold))),
        rescaled=report.totals.rescaled,
        columns=None if columns is None else tuple(columns),
        weights_column=weights_column,
    )


def data_options(certificate: Certificate, path: Path) -> ReadOptions:
    """How to read the certificate's data from this file."""
    options = ReadOptions.from_json(certificate.loading)
    if certificate.version > 1:
        return replace(options, columns=certificate.columns or options.columns)
    # In version 1 a row counter is a coordinate, a total is a point, a decimal comma is never
    # inferred, and only text has a footer.
    has_footer = format_of(path) == "text"
    return replace(
        options,
        keep_counters=True,
        decimal_comma=bool(options.decimal_comma),
        skip_footer=(options.skip_footer or 0) if has_footer else 0,
    )


def point_set(points: Any, weights: NDArray[Any] | None = None) -> PointSet:
    """A dense or sparse matrix of finite numbers, with a row for each point, or a `Sample`."""
    points, weights = points_and_weights(points, weights)
    if isinstance(points, sparse.sparray | sparse.spmatrix):
        matrix = sparse.csc_array(points, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        values, rows = exact_array(matrix.data), matrix.indices.astype(np.int64)
        columns = [
            Column(_array(values[start:end]), _array(rows[start:end]))
            for start, end in pairwise(matrix.indptr)
        ]
    else:
        columns = [Column(_array(column)) for column in exact_array(np.asarray(points)).T]
    return PointSet(np.shape(points)[0], columns, _packed(weights))


def point_set_of(data: Dataset | ColumnSource) -> PointSet:
    """What was read from a file. Columns that were left in it are read as they are needed."""
    if isinstance(data, ColumnSource):
        return PointSet(data.shape[0], _ColumnsInFile(data), _packed(data.weights))
    return point_set(data.points, data.weights)


class _ColumnsInFile(Sequence[Column]):
    def __init__(self, source: ColumnSource) -> None:
        self._source = source

    def __len__(self) -> int:
        return self._source.shape[1]

    def __getitem__(self, k: Any) -> Any:
        return Column(_array(self._source.read_column(k)))


def _packed(weights: NDArray[Any] | None) -> array[Any] | None:
    return None if weights is None else _array(exact_array(np.asarray(weights)))


def _array(values: NDArray[Any]) -> array[Any]:
    # Adding 0 turns −0.0 into 0.0, so that equal values have equal hashes.
    return array("d" if values.dtype.kind == "f" else "q", (values + 0).tobytes())


def _bounds(bound: Interval, witness: Witness, tree: Leaf | Split | None = None) -> Bounds[Witness]:
    return Bounds(float(bound.lower), float(bound.upper), witness, list(_preorder(tree)))


def _preorder(tree: Leaf | Split | None) -> Iterator[Cut | Fraction]:
    waiting = [] if tree is None else [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Leaf):
            yield node.multiplier
        else:
            yield Cut(int(node.center), int(node.coordinate), node.at)
            waiting += [node.above, node.below]


def _center(center: Center) -> list[Fraction]:
    return [_rational(x) for x in center]


def _rational(number: Any) -> Fraction:
    return Fraction(number.item() if isinstance(number, np.generic) else number)
