"""PrefLib's files of ordinal preferences: .soc, .soi, .toc and .toi."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.io.limits import limit
from stable_coresets.io.reading import blamed_on
from stable_coresets.solvers.rankings.ballots import Items, Positions, require_shape
from stable_coresets.solvers.rankings.profile import Profile

SUFFIXES = (".soc", ".soi", ".toc", ".toi")
MAX_BYTES = 2**28
_NUMBER = r"\s*+[0-9]{1,15}+\s*+"
_TIER = rf"(?:{_NUMBER}|\s*+\{{{_NUMBER}(?:,{_NUMBER})*+\}}\s*+)"
_BALLOT = re.compile(rf"({_NUMBER}):((?:{_TIER}(?:,{_TIER})*+)?)")
_TIERS = re.compile(r"\{[^}]*\}|[0-9]+")
_NAME = re.compile(r"ALTERNATIVE NAME ([0-9]{1,15})")


def is_preflib(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_preflib(path: str | Path, encoding: str | None = None) -> Profile:
    """The file's ballots. Its alternative 1 is item 0. Raises InputError."""
    path = Path(path)
    with blamed_on(path):
        if not path.is_file():
            raise InputError("not a file" if path.exists() else "no such file")
        if not is_preflib(path):
            raise InputError(f"its name ends in none of {', '.join(SUFFIXES)}")
        limit(path.stat().st_size, MAX_BYTES, "bytes")
        try:
            text = path.read_text(encoding or "utf-8-sig")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"it is not text in the encoding {encoding or 'UTF-8'}") from error
        return _profile(*_sections(text), path.suffix.lower())


def _sections(text: str) -> tuple[dict[str, str], dict[int, str]]:
    """The metadata by key, and the ballots by line number."""
    header, lines = {}, {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("#"):
            written, _, value = line[1:].partition(":")
            key = " ".join(written.upper().split())
            if key in header and key.startswith(("NUMBER ", "ALTERNATIVE NAME ")):
                raise InputError(f"line {number} gives {key!r:.60} a second time")
            header[key] = " ".join(value.split())
        elif line:
            lines[number] = line
    return header, lines


def _profile(header: dict[str, str], lines: dict[int, str], suffix: str) -> Profile:
    d = _declared(header, "NUMBER ALTERNATIVES")
    require_shape(len(lines), d)
    items = _items(header, d)
    places, counts = np.empty((len(lines), d), np.min_scalar_type(d)), []
    for row, (number, line) in enumerate(lines.items()):
        count, tiers = _ballot(line, f"line {number}", d)
        places[row] = ballot = items.positions(tiers, f"line {number}")
        if suffix[1] == "s" and any(len(tier) > 1 for tier in tiers):
            raise InputError(f"line {number} has a tie, which a {suffix} file cannot hold")
        if suffix[3] == "c" and d in ballot:
            name = items.names[ballot.index(d)]
            raise InputError(f"line {number} leaves out {name!r}, but {suffix} ballots rank all")
        counts.append(count)
    if "NUMBER VOTERS" in header and (voters := _declared(header, "NUMBER VOTERS")) != sum(counts):
        raise InputError(f"its header declares {voters:,} voters, but it holds {sum(counts):,}")
    return Profile._from_positions(Positions(places), items.names, counts)


def _declared(header: dict[str, str], key: str) -> int:
    if not re.fullmatch(_NUMBER, header.get(key, "")):
        raise InputError(f"its header needs a line '# {key}: ' with a whole number")
    return int(header[key])


def _items(header: dict[str, str], d: int) -> Items:
    """An alternative with no name goes by its number in the file."""
    names = {int(found[1]): name for key, name in header.items() if (found := _NAME.fullmatch(key))}
    if strangers := [number for number in names if not 1 <= number <= d]:
        raise InputError(f"it names alternative {strangers[0]}, but they run from 1 to {d}")
    return Items(names.get(number) or number for number in range(1, d + 1))


def _ballot(line: str, where: str, d: int) -> tuple[int, list[list[int]]]:
    if (found := _BALLOT.fullmatch(line)) is None:
        raise InputError(f"{where} is no ballot like '13: 1,{{4,3}},2': {line[:60]!r}")
    tiers = [[int(k) - 1 for k in each.strip("{}").split(",")] for each in _TIERS.findall(found[2])]
    if strangers := [k + 1 for tier in tiers for k in tier if not 0 <= k < d]:
        raise InputError(f"{where} holds the unknown item {strangers[0]}; they run from 1 to {d}")
    return int(found[1]), tiers
