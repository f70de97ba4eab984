"""Column names: making them unique, and finding the one that a user means."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from coreset_theory.errors import InputError


def numbered(count: int) -> list[str]:
    return [str(k) for k in range(1, count + 1)]


def unique(header: Sequence[str]) -> list[str]:
    """A name that is empty or repeated gets its column's number."""
    names = [" ".join(name.split()) for name in header]
    while True:
        counts = Counter(names)
        if "" not in counts and len(counts) == len(names):
            return names
        names = [
            name if name and counts[name] == 1 else f"{name} (column {k})".strip()
            for k, name in enumerate(names, 1)
        ]


def folded(name: str) -> str:
    """The same for names that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def positions(wanted: Iterable[str], names: Sequence[str]) -> list[int]:
    """Where each wanted name is. An exact match comes before one that needs folding."""
    alike = defaultdict(list)
    for k, name in enumerate(names):
        alike[folded(name)].append(k)
    found: dict[int, str] = {}
    for name in wanted:
        matches = alike[folded(name)]
        matches = [k for k in matches if names[k] == name] or matches
        if len(matches) != 1:
            problem = "more than one" if matches else "no"
            raise InputError(f"it has {problem} column {name!r}; its columns are {listed(names)}")
        if matches[0] in found:
            raise InputError(f"column {name!r} is asked for twice")
        found[matches[0]] = name
    return list(found)


def in_order(names: Iterable[str]) -> list[str]:
    """Whole numbers by size, then other names by spelling."""
    return sorted(names, key=lambda n: (0, len(n), n) if n.isdecimal() else (1, 0, n))


def listed(names: Sequence[str], most: int = 30) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
