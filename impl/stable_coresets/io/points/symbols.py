"""Rows of words of equal length, with the header, columns and weights that the options name."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.words import Words
from stable_coresets.io.tables.cells import Numbers
from stable_coresets.io.tables.layout import is_number
from stable_coresets.io.tables.names import folded, listed, numbered, unique
from stable_coresets.io.tables.selection import (
    ROW_INDEX,
    checked_weights,
    choose,
    is_row_index,
    not_chosen,
)

HeaderRule = Callable[[Words], bool]


@dataclass(frozen=True)
class Symbols:
    """`data.points` holds codes of `source`, and its row k is row `rows[k]` there."""

    data: Dataset
    source: Words
    rows: Array

    def place(self, k: int) -> str:
        return self.source.place(self.rows[k])

    def used(self) -> list[str]:
        counts = np.bincount(np.asarray(self.data.points).ravel())
        return [self.source.words[code] for code in np.flatnonzero(counts)]

    def translated(self, meaning: Callable[[str], int | None], complaint: str) -> Dataset:
        """Each word as the number that it means. One that means None is an error."""
        codes = np.asarray(self.data.points)
        table = np.array([-1 if (k := meaning(w)) is None else k for w in self.source.words])
        points = table[codes]
        if points.min() < 0:
            row, column = np.argwhere(points < 0)[0]
            word, name = self.source.words[codes[row, column]], self.data.columns[column]
            raise InputError(f"{self.place(row)} has {word[:60]!r} in column {name!r}, {complaint}")
        return replace(self.data, points=points)


def rectangle(source: Words) -> Array:
    """The codes with a row for each row of the file."""
    widths = np.diff(source.starts)
    usual = int(np.bincount(widths).argmax())
    if (widths != usual).any():
        k = int((widths != usual).argmax())
        advice = "; --skip-lines passes over a title" if k == 0 else ""
        raise InputError(f"{source.place(k)} has {widths[k]} fields, and most have {usual}{advice}")
    return source.codes.reshape(-1, usual)


def below_title(source: Words, options: ReadOptions) -> Words:
    """Passes over lone cells at the top left that come nowhere else, above wider rows."""
    if not source.text or options.skip_lines is not None:
        return source
    top = [source.row(k) for k in range(min(len(source.lines), 100))]
    left = min(next((k for k, word in enumerate(row) if word), 0) for row in top)
    if 2 * sum(any(row[left + 1 :]) for row in top) <= len(top):
        return source
    for row in takewhile(lambda row: not any(row[left + 1 :]), top):
        title = "".join(row)
        if is_number(title) or np.count_nonzero(source.codes == source.words.index(title)) > 1:
            break
        notes = (*source.notes, f"passed over the title {title[:60]!r}")
        source = replace(source.below_first(), notes=notes)
    return source


def undecided(source: Words) -> InputError:
    return InputError(
        f"its first row, {listed(source.row(0), 6)}, could be names or data; "
        "pass --header or --no-header, or --skip-lines for a title"
    )


def header_by_column(source: Words) -> bool:
    """Names are words that do not come again in their columns."""
    codes, first = rectangle(source), [word for word in source.row(0) if word]
    again = (codes[1:] == codes[0]).any(axis=0)[codes[0] > 0]
    counting = len(first) > 1 and first == [str(k) for k in range(len(first))]
    if again.all() or (all(map(is_number, first)) and not counting):
        return False
    # A title or a row of group names leaves columns of data unnamed.
    gaps = codes[:, 1:][:, codes[0, 1:] == 0].any()
    if not (again.any() or gaps or any(map(is_number, first))) and len(set(first)) == len(first):
        return True
    raise undecided(source)


def select_symbols(
    source: Words, options: ReadOptions, is_header: HeaderRule, like: Dataset | None = None
) -> Symbols:
    """With `like`, the columns of that data: by name if both have names, else in order."""
    source = below_title(source, options)
    codes, header = rectangle(source), source.names
    if source.text and (is_header(source) if options.header is None else options.header):
        header, source, codes = unique(source.row(0)), source.below_first(), codes[1:]
    names = header or numbered(codes.shape[1])
    if like is not None and options.columns is None:
        options = replace(options, columns=_columns_like(like, names, bool(header), options))
    chosen, weighting = choose(names, options)
    skipped = not_chosen(names, chosen + weighting)
    if options.columns is None:
        reasons = {k: _no_data(names[k], codes[:, k], source) for k in chosen}
        skipped |= {names[k]: reason for k, reason in reasons.items() if reason}
        chosen = [k for k in chosen if not reasons[k]]
    if not chosen:
        raise InputError("no column is left to use as points")
    if like is not None and len(chosen) != len(like.columns):
        raise InputError(
            f"it has {len(chosen):,} columns, and the data {len(like.columns):,}; "
            "--coreset-weights names a column of weights"
        )
    missing = _missing(codes[:, chosen + weighting], source, options)
    rows, weights = np.flatnonzero(~missing), None
    if weighting:
        values = np.zeros(len(codes))
        values[rows] = numbers_of(source, codes[rows][:, weighting], rows, options)[:, 0]
        weights = checked_weights(values, missing)
    notes = source.notes + ("no header: the first row is data",) * (source.text and not header)
    data = Dataset(
        points=codes[rows][:, chosen],
        columns=tuple(names[k] for k in chosen),
        named=bool(header),
        weights=weights,
        weights_column=names[weighting[0]] if weighting else None,
        skipped=skipped,
        dropped_rows=int(missing.sum()),
        notes=notes,
        missing=missing,
    )
    return Symbols(data, source, rows)


def numbers_of(source: Words, codes: Array, rows: Array, options: ReadOptions) -> Array:
    """The finite numbers that a block of codes spells. Its row k is row `rows[k]` of `source`."""
    values = np.array([_number(word, options.decimal_comma) for word in source.words])[codes]
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        word = source.words[codes[row, column]]
        advice = "; if that is a decimal comma, pass --decimal-comma" if "," in word else ""
        raise InputError(
            f"{source.place(rows[row])} has {word[:40]!r} where a finite number belongs{advice}"
        )
    return np.asarray(values)


def _number(word: str, decimal_comma: bool) -> float:
    if not is_number(word) or ("." if decimal_comma else ",") in word:
        return math.nan
    if word.isdigit() and len(word) < 300 and int(word) != float(word):
        return math.nan
    return float(word.replace(",", "."))


def _columns_like(
    like: Dataset, names: Sequence[str], named: bool, options: ReadOptions
) -> tuple[str, ...] | None:
    known = set(map(folded, [*like.columns, *like.skipped]))
    present = set(map(folded, names)) - {folded(options.weights or "")}
    if named and like.named and present <= known:
        return like.columns
    if named and like.named and present >= set(map(folded, like.columns)):
        raise InputError(
            f"the data has no column {listed(sorted(present - known))}; "
            "name it with --coreset-weights if it holds weights, or remove it"
        )
    return like.columns if (named and like.named) or present == known else None


def _no_data(name: str, codes: Array, source: Words) -> str | None:
    if not codes.any():
        return "empty"
    if source.words[codes[0]].isdigit() and np.bincount(codes).max() == 1:
        values = np.array([_number(source.words[code], False) for code in codes])
        if is_row_index(name, Numbers(values, ~np.isfinite(values))):
            return ROW_INDEX
    return None


def _missing(codes: Array, source: Words, options: ReadOptions) -> Array:
    missing = np.asarray((codes == 0).any(axis=1))
    if missing.any() and not options.drop_missing:
        raise InputError(
            f"{source.place(int(missing.argmax()))} has an empty cell ({missing.sum():,} such "
            "rows); --drop-missing leaves them out, and --skip-lines passes over a title"
        )
    if missing.all():
        raise InputError("it is empty after --drop-missing")
    return missing
