"""The strongly connected classes of a graph on the items, from the closed ones outwards."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from stable_coresets.core.arrays import Array


def closed_classes(edges: Array) -> Iterator[list[Array]]:
    """In each turn, the classes whose edges lead only to themselves and to earlier turns."""
    count, labels = connected_components(csr_array(edges), connection="strong")
    leaving = edges & (labels[:, None] != labels)
    exits, is_left = leaving.sum(axis=1), np.ones(count, bool)
    while is_left.any():
        is_closed = is_left & (np.bincount(labels, exits, count) == 0)
        yield [np.flatnonzero(labels == label) for label in np.flatnonzero(is_closed)]
        exits -= leaving[:, is_closed[labels]].sum(axis=1)
        is_left &= ~is_closed
