"""An iterator in `over=` stays in the user's process, and its cases travel in batches.

An iterator can be read only once. A second check that saw only its remaining cases could pass a
false claim, so every batch is kept until the program ends, and each check starts from the first.
"""

from __future__ import annotations

import io
import pickle
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from coreset_checks.running.shipping import Pickler
from coreset_theory import Claim

MAX_BATCH = 10_000
BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class CaseBatch:
    """`count` pickles in a row. `error` says why the iterator gave no more."""

    pickles: bytes
    count: int
    last: bool
    error: str = ""


class RecordedCases:
    """The batches that have been read from one iterator."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.batches: list[CaseBatch] = []
        self.lock = threading.Lock()

    def batch(self, number: int) -> CaseBatch:
        """This runs the user's iterator, which may be slow: call it in a thread."""
        with self.lock:
            if number == len(self.batches):
                self.batches.append(self._read(min(2 ** min(number, 20), MAX_BATCH)))
            return self.batches[number]

    def _read(self, most: int) -> CaseBatch:
        buffer, count = io.BytesIO(), 0
        pickler, until = Pickler(buffer), time.monotonic() + BATCH_SECONDS
        pickler.include_modules_of(self.claim.function)
        try:
            for case in self.claim.over:
                # Each on its own, since an iterator may yield one object and then change it.
                pickler.dump(case)
                pickler.clear_memo()
                count += 1
                if count == most or time.monotonic() > until:
                    return CaseBatch(buffer.getvalue(), count, last=False)
        except BaseException as error:  # the user's code may raise anything
            cause = f"over= could not give its next case: {error!r}; correct the iterator"
            return CaseBatch(buffer.getvalue(), count, last=True, error=cause)
        return CaseBatch(buffer.getvalue(), count, last=True)


_RECORDS: dict[int, RecordedCases] = {}


def recorded_cases(claim: Claim) -> RecordedCases | None:
    """The record of the claim's iterator, if it has one. Claims that share one share its record."""
    if not isinstance(claim.over, Iterator):
        return None
    return _RECORDS.setdefault(id(claim.over), RecordedCases(claim))


def unpacked_cases(batch: CaseBatch) -> Iterator[Any]:
    """The cases of a batch."""
    buffer = io.BytesIO(batch.pickles)
    for _ in range(batch.count):
        yield pickle.load(buffer)
