"""A file of rows `item,group`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import select_symbols
from stable_coresets.io.points.words import Words, read_words, tidy
from stable_coresets.io.reading import blamed_on
from stable_coresets.io.tables.names import folded, listed, near_twins

_HEADINGS = {"item", "name", "candidate", "alternative", "group"}


def read_item_groups(path: Path, items: Sequence[str], encoding: str) -> dict[str, str]:
    """The group of each of `items` that the file lists."""
    known, groups = {tidy(item): item for item in items}, {}

    def is_header(source: Words) -> bool:
        first = source.row(0)
        return not known.keys() & set(first) and bool(_HEADINGS & set(map(folded, first)))

    with blamed_on(path):
        options = ReadOptions(encoding=encoding, drop_missing=True)
        symbols = select_symbols(read_words(path, options), options, is_header)
        source, codes = symbols.source, np.asarray(symbols.data.points)
        bad = np.setdiff1d(np.arange(len(source.lines)), symbols.rows)
        if bad.size or codes.shape[1] != 2:
            raise InputError(f"{source.place(min(bad, default=0))} must hold an item and its group")
        for k, (item, label) in enumerate(np.array(source.words, dtype=object)[codes]):
            if item not in known:
                raise InputError(
                    f"{source.place(k)} names the unknown item {item[:60]!r}; "
                    f"there are {listed(items, 8)}"
                )
            if known[item] in groups:
                raise InputError(f"{source.place(k)} gives the item {item[:60]!r} a second group")
            groups[known[item]] = label
        if twins := near_twins(groups.values()):
            raise InputError(f"the groups {listed(twins, 4)} look alike; spell each in one way")
    return groups
