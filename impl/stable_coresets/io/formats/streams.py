"""The contents of a file that may be compressed."""

from __future__ import annotations

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import IO, AnyStr, cast

from coreset_theory.errors import InputError
from stable_coresets.io.limits import MAX_TEXT_BYTES, limit


def limit_text(size: int) -> None:
    limit(size, MAX_TEXT_BYTES, "bytes of text")


def require_file(path: Path) -> None:
    if not path.is_file():
        raise InputError("not a file" if path.exists() else "no such file")


def open_bytes(path: Path) -> IO[bytes]:
    limit_text(path.stat().st_size)
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def chunks(stream: IO[AnyStr]) -> Iterator[AnyStr]:
    """The rest of the stream, counted, since a compressed file does not show its size."""
    size = 0
    while chunk := stream.read(2**20):
        size += len(chunk)
        limit_text(size)
        yield chunk
