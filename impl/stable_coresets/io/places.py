"""Errors that point at a line or a row, whose number a reader of parts can correct."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from coreset_theory.errors import InputError

Unit = Literal["line", "data row"]


@dataclass(frozen=True)
class Place:
    """A line of the text or a row of the data, counted from 1."""

    unit: Unit
    number: int

    def __str__(self) -> str:
        return f"{self.unit} {self.number:,}"


class PlacedError(InputError):
    """The arguments are the message's pieces, in order: text and `Place`s."""

    def __str__(self) -> str:
        return "".join(map(str, self.args))


def shifted(error: InputError, unit: Unit, offset: int, remark: str = "") -> PlacedError:
    """The error with `offset` added to each place in this unit, and `remark` at its end."""
    pieces = []
    for piece in error.args:
        if isinstance(piece, Place) and piece.unit == unit:
            piece = replace(piece, number=piece.number + offset)
        pieces.append(piece)
    return PlacedError(*pieces, remark)
