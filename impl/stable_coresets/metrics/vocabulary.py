"""Numbers for the caller's symbols, elements or vertices."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.labels import refuse_case_twins


class Vocabulary:
    """Symbols are numbered as they first appear, and keep their numbers."""

    def __init__(self) -> None:
        self.codes: dict[Hashable, int] = {}

    def __len__(self) -> int:
        return len(self.codes)

    def encode(self, symbols: Iterable[Any], label: str) -> Array:
        """The number of each symbol. New ones are added."""
        codes = self.codes
        try:
            numbers = [codes.setdefault(symbol, len(codes)) for symbol in symbols]
            is_missing = any(symbol is None or symbol != symbol for symbol in codes)
        except TypeError as error:
            raise InputError(f"{label} holds a value that cannot be a symbol: {error}") from error
        if is_missing:
            self.codes = {}
            kept = (s for s in codes if s is not None and s == s)
            self.encode(kept, label)
            raise InputError(f"{label} has missing values (None or NaN)")
        return np.array(numbers, np.int32)

    def encode_labels(self, symbols: Iterable[Any], label: str) -> Array:
        """As `encode`, but text that may be two spellings of one label is refused, as in a file."""
        known = len(self)
        numbers = self.encode(symbols, label)
        try:
            if len(self) > known:
                refuse_case_twins(self.codes, "spell them in one way, or give them as numbers")
        except InputError:
            self.codes = dict(islice(self.codes.items(), known))
            raise
        return numbers

    def decode(self, codes: Array) -> list[Any]:
        """The symbols with these numbers."""
        symbols = list(self.codes)
        return [symbols[code] for code in codes.tolist()]
