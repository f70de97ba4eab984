"""The names that users give to items and groups, in a file or in Python."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterable
from numbers import Real
from typing import Any

from coreset_theory.errors import InputError


def is_blank(value: object) -> bool:
    """Whether a cell is empty: None, NaN, pandas' NA, or text with only spaces."""
    if isinstance(value, str):
        return not value.strip()
    if value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return isinstance(value, Real) and value != value


def is_whole(value: Any) -> bool:
    """Whether this is an integer, or a float that holds one, as in a column with gaps."""
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def name_of(value: Any) -> str:
    """A label as text. The numbers 3 and 3.0 have one name."""
    return str(int(value)) if is_whole(value) else str(value)


def caseless(label: str) -> str:
    """The same for `milk`, `MILK`, `milk.` and its full-width letters."""
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")


def refuse_case_twins(labels: Iterable[object], advice: str) -> None:
    """`Milk` and `milk` may be one label or two."""
    spellings: dict[str, str] = {}
    for label in labels:
        if not isinstance(label, str):
            continue
        first = spellings.setdefault(caseless(label), label)
        if first != label:
            raise InputError(
                f"{str(first)[:60]!r} and {str(label)[:60]!r} differ only in letter case, "
                f"width or a final period; {advice}"
            )
