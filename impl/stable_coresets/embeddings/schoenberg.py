"""Whether a finite metric has negative type: Σ bᵢ bⱼ dist(i, j) ≤ 0 whenever Σ bᵢ = 0.

That is so exactly when G = (dist(i, 0) + dist(j, 0) − dist(i, j)), for i, j ≥ 1, is positive
semidefinite, because the sum is −xᵀGx for b = (−Σx, x).
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array

MAX_EXACT = 80
MAX_POINTS = 2_000


@dataclass(frozen=True)
class NegativeType:
    """`holds` is None if undecided. Unless `exact`, it rests on an eigenvalue in floating point.

    A `witness` is whole numbers b with Σ bᵢ = 0 and Σ bᵢ bⱼ dist(i, j) = `excess` > 0, exactly.
    """

    holds: bool | None
    exact: bool
    witness: tuple[int, ...] | None = None
    excess: Fraction | None = None

    def __bool__(self) -> bool:
        return self.holds is True


def negative_type(distances: Any) -> NegativeType:
    """Decided exactly up to 80 points. A float stands for its exact binary value.

    The triangle inequality is not needed, and not checked.
    """
    whole, unit = _whole(distances)
    gram = whole[1:, :1] + whole[:1, 1:] - whole[1:, 1:]
    exact = len(whole) <= MAX_EXACT or not gram.any()
    if exact:
        x = _negative_direction(gram)
        if x is None:
            return NegativeType(True, exact=True)
    else:
        values, vectors = np.linalg.eigh((gram / np.abs(gram).max()).astype(float))
        if values[0] > 1e-10 * values[-1]:
            return NegativeType(True, exact=False)
        x = np.rint(vectors[:, 0] * 2**40).astype(np.int64).astype(object)
    b = np.array([-x.sum(), *x], dtype=object) // math.gcd(*x)
    excess = (b @ whole @ b) * unit
    return NegativeType(False, True, tuple(b), excess) if excess > 0 else NegativeType(None, False)


def _whole(distances: Any) -> tuple[Array, Fraction]:
    """Python integers, and the unit that they count."""
    shape = np.shape(distances) if hasattr(distances, "shape") else None
    if shape is None or max(shape, default=0) <= MAX_POINTS:
        distances = np.array(distances, dtype=object)
        shape = distances.shape
    if len(shape) != 2 or shape[0] != shape[1] or not 0 < shape[0] <= MAX_POINTS:
        raise InputError(
            f"the distances must be a square matrix of 1 to {MAX_POINTS:,} points, not {shape}"
        )
    try:
        ratios = [_ratio(value) for value in distances.flat]
    except (AttributeError, ValueError, OverflowError) as error:
        raise InputError("the distances must be finite integers, fractions or floats") from error
    scale = math.lcm(*{below for _, below in ratios})
    whole = np.array([above * (scale // below) for above, below in ratios], dtype=object)
    whole = whole.reshape(shape)
    wrong = (whole != whole.T) | (whole < 0) | np.diag(whole.diagonal() != 0)
    if wrong.any():
        i, j = np.argwhere(wrong)[0]
        raise InputError(
            f"distances are symmetric, not negative, and 0 on the diagonal; entry ({i}, {j}) is not"
        )
    return whole, Fraction(1, scale)


def _ratio(value: Any) -> tuple[int, int]:
    above, below = (int(value) if isinstance(value, np.integer) else value).as_integer_ratio()
    return int(above), int(below)


def _negative_direction(gram: Array) -> Array | None:
    """An x with xᵀGx < 0, or None. Bareiss elimination, which stays in the integers.

    Throughout, `rest` is a positive multiple of `basis` G `basis`ᵀ.
    """
    rest, basis, previous = gram, np.eye(len(gram), dtype=int).astype(object), 1
    while rest.any():
        diagonal = rest.diagonal()
        if diagonal.min() < 0:
            return np.asarray(basis[diagonal.argmin()])
        k = diagonal.argmax()
        pivot = diagonal[k]
        if pivot == 0:
            i, j = np.argwhere(rest != 0)[0]
            return np.asarray(basis[i] - basis[j] * (1 if rest[i, j] > 0 else -1))
        others = np.arange(len(rest)) != k
        column = rest[others, k]
        basis = (pivot * basis[others] - np.outer(column, basis[k])) // previous
        rest = (pivot * rest[np.ix_(others, others)] - np.outer(column, column)) // previous
        previous = pivot
    return None
