"""The caller's groups: a 0/1 matrix, a vector of labels, or a table with columns of labels."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import (
    Array,
    PointMatrix,
    as_table,
    column_names,
    has_header,
    is_sparse,
)
from stable_coresets.core.labels import is_blank, name_of, refuse_case_twins

MAX_GROUPS = 500


def are_labels(groups: Any) -> bool:
    """Whether each value stands for a group. Otherwise each column does."""
    if is_sparse(groups):
        return False
    if (names := column_names(groups)) is None:
        return bool(np.ndim(groups if hasattr(groups, "ndim") else np.asarray(groups, object)) == 1)
    values = [set(np.asarray(groups[name]).tolist()) for name in names]
    if values == [{0, 1}] and has_header(groups):
        raise InputError(
            f"the column {names[0]!r} may mark one group or label two; pass the column itself "
            "for two groups, or the table's to_numpy() for one"
        )
    return has_header(groups) and not all(column <= {0, 1} for column in values)


def as_members(groups: Any) -> PointMatrix:
    """A column for each group. Labels come in sorted order, and a table's read `sex=Male`."""
    if not are_labels(groups):
        return as_table(groups, "groups")
    if (titles := column_names(groups)) is None:
        members, labels = _by_value(groups, "groups")
        return PointMatrix(members, tuple(labels), "groups")
    blocks, names = [], []
    for title in titles:
        members, labels = _by_value(groups[title], f"column {title!r} of groups")
        blocks.append(members)
        names += [f"{title}={name_of(label)}" for label in labels]
    return PointMatrix(np.hstack(blocks), tuple(names), "groups")


def _by_value(column: Any, what: str) -> tuple[Array, list[Hashable]]:
    cells = np.asarray(column, object).tolist()
    try:
        distinct = set(cells)
        if any(map(is_blank, distinct)):
            row = list(map(is_blank, cells)).index(True)
            raise InputError(f"{what} has no label in row {row}")
        labels = sorted(distinct)
    except TypeError as error:
        raise InputError(f"{what} must hold labels of one type: {error}") from error
    if not 0 < len(labels) <= MAX_GROUPS:
        raise InputError(f"{what} has {len(labels):,} values, and needs 1 to {MAX_GROUPS}")
    refuse_case_twins(labels, "spell each group in one way")
    place = {label: k for k, label in enumerate(labels)}
    return np.eye(len(labels), dtype=np.int8)[[place[cell] for cell in cells]], labels
