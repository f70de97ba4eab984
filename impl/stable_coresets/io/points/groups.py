"""The groups of a table's rows, and of the items on ballots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreset_theory.errors import InputError
from stable_coresets.fair.groups import MAX_GROUPS
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.symbols import select_symbols
from stable_coresets.io.points.words import Labels, read_words, tidy, words_in
from stable_coresets.io.reading import blamed_on, read_labelled
from stable_coresets.io.tables.names import in_order, listed


@dataclass(frozen=True)
class GroupedDataset:
    """`groups` is a 0/1 matrix with a row for each point. Its columns' `names` read `sex=Male`."""

    data: Dataset
    groups: NDArray[np.int8]
    names: tuple[str, ...]

    @property
    def points(self) -> Any:
        return self.data.points


def read_grouped(
    path: str | Path, group_columns: Sequence[str], options: ReadOptions | None = None
) -> GroupedDataset:
    """Each value of each group column is a group. A blank or an error cell is missing."""
    path, options = Path(path), options or ReadOptions()
    if not group_columns:
        raise InputError("name at least one group column")
    data, columns = read_labelled(path, group_columns, options)
    blocks, names = [], []
    with blamed_on(path):
        for title, cells in columns.items():
            written = dict.fromkeys(filter(None, cells))
            if len(written) > MAX_GROUPS:
                raise InputError(f"the column {title!r} has over {MAX_GROUPS} groups; bin them")
            labels = Labels(options, in_order(Labels(options, map(tidy, written)).names))
            numbers = {cell: labels.add(tidy(cell)) for cell in written}
            groups = [numbers[cell] for cell in cells[data.file_rows]]
            blocks.append(np.eye(len(labels.names), dtype=np.int8)[groups])
            names += [f"{title}={label}" for label in labels.names]
    return GroupedDataset(data, np.hstack(blocks), tuple(names))


def read_item_groups(path: Path, items: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """From rows `item,group`, the group of each of `items` that the file lists."""
    options = ReadOptions(encoding=options.encoding, ignore_case=options.ignore_case)
    known, labels, groups = Labels(options, items), Labels(options), {}

    def could_be_data(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
        has_item = any(known.find(cell) is not None for cell in row)
        return has_item or bool(words_in([row]) & words_in(below))

    with blamed_on(path):
        source = read_words(path, options, could_be_data)
        symbols = select_symbols(source, replace(options, keep_counters=True, skip_footer=0))
        if symbols.codes.shape[1] != 2:
            raise InputError("each row must hold an item and its group")
        for k, (item, label) in enumerate(np.array(source.words, object)[symbols.codes]):
            if (number := known.find(item)) is None:
                raise InputError(
                    f"{source.place(k)} names the unknown item {item[:60]!r}; "
                    f"there are {listed(items, 8)}"
                )
            if known.names[number] in groups:
                raise InputError(f"{source.place(k)} gives the item {item[:60]!r} a second group")
            groups[known.names[number]] = labels.names[labels.add(label)]
    return groups
