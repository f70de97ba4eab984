"""JSON → Certificate, for a file that anyone may have written."""

from __future__ import annotations

import json
import math
import re
from array import array
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from coreset_theory.certificates.certificate import (
    AS_GIVEN,
    FORMAT,
    RESCALED,
    Bounds,
    Center,
    Certificate,
    Cut,
    Proof,
    Witness,
    WrongCertificate,
)
from coreset_theory.certificates.encoding import seal
from coreset_theory.certificates.points import Column, PointSet
from coreset_theory.errors import InputError

MAX_BYTES = 2**29
MAX_DIGITS = 1_000
MAX_NODES = 50_000
MAX_DEPTH = 200

_RATIONAL = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
Kind = TypeVar("Kind")


def loads(text: str | bytes) -> Certificate:
    """Raises InputError for what is no certificate, WrongCertificate for an altered one."""
    limit_bytes(len(text))
    try:
        fields = json.loads(text)
        intact = isinstance(fields, dict) and fields.get("sha256") == seal(fields)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the certificate cannot be read as JSON: {error}") from error
    decode = _decoder(fields)
    if not intact:
        raise WrongCertificate("the certificate was edited after it was written")
    return decode(fields)


def limit_bytes(count: int) -> None:
    """For a caller who knows a file's size before reading it."""
    _limit(count, MAX_BYTES, "bytes")


def _decoder(fields: object) -> Callable[[dict[str, Any]], Certificate]:
    """Each format has a decoder for each of its versions."""
    decoders = {FORMAT: {1: _audit_version_1, 2: _audit_version_2}}
    if not isinstance(fields, dict) or fields.get("format") not in list(decoders):
        raise InputError("the file is not a certificate written by `coresets audit`")
    versions, version = decoders[fields["format"]], fields.get("version")
    if type(version) is not int or version not in versions:
        known = " or ".join(map(str, versions))
        raise InputError(f"the certificate is not of version {known}, which this release reads")
    return versions[version]


def _audit_version_2(fields: dict[str, Any]) -> Certificate:
    """Version 1, with the names of the columns and the scale of the weights."""
    certificate = _audit_version_1(fields)
    names, scale = fields["data"].get("columns"), fields["coreset"].get("scale")
    _require(scale in (AS_GIVEN, RESCALED), "the scale of the weights is missing or unknown")
    if names is not None:
        listed = _items(names, len(certificate.coreset.columns), "the list of column names")
        names = tuple(_typed(name, str, "a column's name") for name in listed)
    if (weights_column := fields["coreset"].get("weights_column")) is not None:
        _typed(weights_column, str, "the column of weights")
    return replace(
        certificate,
        rescaled=scale == RESCALED,
        columns=names,
        weights_column=weights_column,
        version=2,
    )


def _audit_version_1(fields: dict[str, Any]) -> Certificate:
    _require(fields.get("metric") == "l1", "its metric is not l1")
    data = _typed(fields.get("data"), dict, "data")
    coreset = _coreset(_typed(fields.get("coreset"), dict, "coreset"))
    d = len(coreset.columns)
    eps = _rational(fields.get("eps"))
    _require(eps >= 0, "eps is negative")

    def center(value: object) -> Center:
        return _center(value, d)

    def two_centers(value: object) -> tuple[Center, Center]:
        x, y = _items(value, 2, "a pair of centers")
        return center(x), center(y)

    def threshold(value: object) -> tuple[int, Fraction]:
        coordinate, at = _items(value, 2, "a threshold")
        return _index(coordinate, d), _rational(at)

    return Certificate(
        data_sha256=_typed(data.get("sha256"), str, "the data's hash"),
        loading=_typed(data.get("loading"), dict, "loading"),
        coreset=coreset,
        eps=eps,
        reference=center(fields.get("reference")),
        stable=_bounds(fields.get("stable"), two_centers, d),
        weak=_bounds(fields.get("weak"), center, d),
        strong=_bounds(fields.get("strong"), center, d),
        rcda=_bounds(fields.get("rcda"), center, d),
        approximation=_bounds(fields.get("approximation"), threshold, d),
        rescaled=True,
        version=1,
    )


def _coreset(fields: dict[str, Any]) -> PointSet:
    size = _typed(fields.get("size"), int, "the coreset's size")
    columns = [_column(c, size) for c in _typed(fields.get("columns"), list, "columns")]
    _require(0 < size < 2**63 and len(columns) > 0, "the coreset is empty, or has no such size")
    weights = None if fields.get("weights") is None else _values(fields["weights"], size)
    coreset = PointSet(size, columns, weights)
    _require(fields.get("sha256") == coreset.sha256(), "the coreset does not match its hash")
    return coreset


def _column(value: object, size: int) -> Column:
    fields = _typed(value, dict, "a column")
    if fields.get("rows") is None:
        return Column(_values(fields.get("values"), size))
    rows = [_index(row, min(size, 2**63)) for row in _typed(fields["rows"], list, "rows")]
    _require(all(a < b for a, b in pairwise(rows)), "a column's rows do not ascend")
    return Column(_values(fields.get("values"), len(rows)), array("q", rows))


def _values(value: object, count: int) -> array[Any]:
    values = _items(value, count, "a column")
    if all(type(v) is float and math.isfinite(v) for v in values):
        return array("d", values)
    whole = all(type(v) is int and -(2**63) <= v < 2**63 for v in values)
    _require(whole, "a column is neither all finite doubles nor all 64-bit integers")
    return array("q", values)


def _bounds(value: object, witness: Callable[[object], Witness], d: int) -> Bounds[Witness]:
    fields = _typed(value, dict, "a notion")
    lower, upper = (
        math.inf if fields.get(end) == "inf" else _typed(fields.get(end), float, "a bound")
        for end in ("lower", "upper")
    )
    _require(0 <= lower <= upper, "an interval is not 0 ≤ lower ≤ upper")
    return Bounds(lower, upper, witness(fields.get("witness")), _proof(fields.get("proof"), d))


def _proof(value: object, d: int) -> Proof:
    nodes = _typed(value, list, "a proof")
    _limit(len(nodes), MAX_NODES, "nodes in a proof")
    proof: list[Cut | Fraction] = []
    open_depths = [0]
    for node in nodes:
        _require(bool(open_depths), "a proof goes on after its last leaf")
        depth = open_depths.pop()
        _limit(depth, MAX_DEPTH, "levels in a proof")
        if isinstance(node, list):
            center, coordinate, at = _items(node, 3, "a cut")
            proof.append(Cut(_index(center, 2), _index(coordinate, d), _rational(at)))
            open_depths += [depth + 1, depth + 1]
        else:
            proof.append(_rational(node))
    _limit_denominators(node.at for node in proof if isinstance(node, Cut))
    return proof


def _center(value: object, d: int) -> Center:
    center = [_rational(x) for x in _items(value, d, "a center")]
    _limit_denominators(center)
    return center


def _limit_denominators(numbers: Iterable[Fraction]) -> None:
    """Unrelated denominators would multiply up in a sum over the coordinates."""
    common = 1
    for denominator in {x.denominator for x in numbers}:
        common = math.lcm(common, denominator)
        _limit(len(str(common)), MAX_DIGITS, "digits in a common denominator")


def _rational(value: object) -> Fraction:
    text = _typed(value, str, "an exact number")
    _limit(len(text), MAX_DIGITS, "digits in a number")
    _require(_RATIONAL.fullmatch(text) is not None, "an exact number is not written as p or p/q")
    return Fraction(text)


def _index(value: object, count: int) -> int:
    index = _typed(value, int, "an index")
    _require(0 <= index < count, "an index is out of range")
    return index


def _items(value: object, count: int, what: str) -> list[Any]:
    items = _typed(value, list, what)
    _require(len(items) == count, f"{what} has the wrong length")
    return items


def _typed(value: object, kind: type[Kind], what: str) -> Kind:
    if isinstance(value, bool) or not isinstance(value, kind):
        raise WrongCertificate(f"the certificate is malformed: {what} is missing or mistyped")
    return value


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise WrongCertificate(f"the certificate is malformed: {otherwise}")


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise InputError(f"the certificate is past the limit of {most:,} {what}")
