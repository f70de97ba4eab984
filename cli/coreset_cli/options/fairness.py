"""The options that constrain a consensus ranking, and the file of groups that they need."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coreset_cli.options.data import FILE
from coreset_cli.options.grouping import option_group
from coreset_cli.options.numbers import NUMBER
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from stable_coresets.io import ReadOptions
    from stable_coresets.solvers.rankings.fairness import Parity, TopK

_SHARE: dict[str, Any] = {"metavar": "[GROUP=]S", "multiple": True}


@dataclass(frozen=True)
class FairnessOptions:
    """The command line's options of the same names."""

    groups: Path | None
    parity: Fraction | None
    top_k: int | None
    min_share: tuple[str, ...]
    max_share: tuple[str, ...]

    def __post_init__(self) -> None:
        if (self.top_k is not None) != bool(self.min_share or self.max_share):
            raise InputError("--top-k and --min-share or --max-share go together")
        if (self.groups is None) != (self.parity is None and self.top_k is None):
            raise InputError("--groups and --parity or --top-k go together")

    def constraints(self, items: Sequence[str], reading: ReadOptions) -> list[Parity | TopK] | None:
        from stable_coresets.io.points.groups import read_item_groups
        from stable_coresets.solvers.rankings.fairness import Parity, TopK

        if self.groups is None:
            return None
        groups = read_item_groups(self.groups, items, reading)
        found: list[Parity | TopK] = [] if self.parity is None else [Parity(groups, self.parity)]
        if self.top_k is not None:
            lower = _shares(self.min_share, set(groups.values()), "--min-share")
            upper = _shares(self.max_share, set(groups.values()), "--max-share")
            found.append(TopK(groups, self.top_k, lower, upper))
        return found


fairness_options = option_group(
    "fairness",
    FairnessOptions,
    click.option("--groups", metavar="FILE", type=FILE, help="Rows item,group."),
    click.option("--parity", metavar="D", type=NUMBER, help="A group's largest lead over another."),
    click.option("--top-k", metavar="K", type=click.IntRange(min=1), help="Places to share out."),
    click.option("--min-share", **_SHARE, help="Least share of the top K, for one group or all."),
    click.option("--max-share", **_SHARE, help="Largest share of the top K."),
)


def _shares(given: Sequence[str], labels: set[str], option: str) -> dict[str, Fraction]:
    """A share that names its group overrides one that names none."""
    from stable_coresets.io.points.words import tidy

    shares: dict[str, Fraction] = {}
    for text in given:
        written, _, share = text.rpartition("=")
        if (label := tidy(written)) and label not in labels:
            raise InputError(f"{option} names the unknown group {label[:60]!r}")
        if label in shares:
            raise InputError(f"{option} is given twice for {label[:60] or 'all groups'}")
        shares[label] = NUMBER.convert(share, None, None)
    common = dict.fromkeys(labels, shares.pop("")) if "" in shares else {}
    return common | shares
