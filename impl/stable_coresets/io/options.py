"""Everything that a user can say about how a file is to be read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coreset_theory.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """The command line's options of the same names. None leaves the choice to the file."""

    columns: tuple[str, ...] | None = None
    weights: str | None = None
    drop_missing: bool = False
    transpose: bool = False
    separator: str | None = None
    header: bool | None = None
    skip_lines: int | None = None
    skip_footer: int | None = None
    decimal_comma: bool | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    ignore_case: bool | None = None
    keep_counters: bool = False

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> ReadOptions:
        """The inverse of `dataclasses.asdict`, for values that anyone may have written."""
        given = {name: value for name, value in fields.items() if value is not None}
        for name, value in given.items():
            if type(value) is not _JSON_TYPES.get(name) or not _in_range(value):
                raise InputError(f"the reading option {name[:40]!r} is unknown or has a bad value")
        if "columns" in given:
            given["columns"] = tuple(given["columns"])
        return cls(**given)


@dataclass(frozen=True)
class MetricOptions:
    """A metric's name, and the command line's options that go with it."""

    name: str = "l1"
    tree: Path | None = None
    distances: Path | None = None
    baskets: bool | None = None
    ranks: bool | None = None

    def __post_init__(self) -> None:
        for option, metric in {"tree": "tree", "distances": "matrix", "baskets": "jaccard"}.items():
            if getattr(self, option) is not None and self.name != metric:
                raise InputError(f"--{option} goes with --metric {metric}, not {self.name}")
        if self.ranks is not None and self.name not in ("kendall", "footrule", "breakpoint"):
            raise InputError(f"--ranks and --orders go with a metric on rankings, not {self.name}")
        if self.name == "tree" and self.tree is None:
            raise InputError("--metric tree needs --tree EDGES, a file of rows u,v or u,v,length")

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.tree, self.distances) if path is not None]


_JSON_TYPES: dict[str, type] = {
    "columns": list,
    **dict.fromkeys(["weights", "separator", "encoding", "sheet"], str),
    **dict.fromkeys(["skip_lines", "skip_footer"], int),
    **dict.fromkeys(
        ["drop_missing", "transpose", "header", "ignore_case", "decimal_comma", "keep_counters"],
        bool,
    ),
}


def _in_range(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return not isinstance(value, int) or value >= 0
