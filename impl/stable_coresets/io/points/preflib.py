"""PrefLib's files of ordinal preferences: .soc, .soi, .toc and .toi."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.io.dataset import Dataset
from stable_coresets.io.formats.parts import PREFLIB_SUFFIXES, is_preflib
from stable_coresets.io.formats.streams import require_file
from stable_coresets.io.formats.text import decoded
from stable_coresets.io.limits import limit
from stable_coresets.io.options import ReadOptions
from stable_coresets.io.points.rankings import Ballots
from stable_coresets.io.reading import blamed_on
from stable_coresets.metrics.protocol import row_blocks
from stable_coresets.solvers.rankings.ballots import require_shape
from stable_coresets.solvers.rankings.profile import Profile

MAX_BYTES = 2**28
_NUMBER = r" *+[0-9]{1,15}+ *+"
_TIER = rf"(?:{_NUMBER}| *+\{{{_NUMBER}(?:,{_NUMBER})*+\}} *+)"
_BALLOT = re.compile(rf"{_NUMBER}:(?:{_TIER}(?:,{_TIER})*+)?")
# Punctuation becomes negative numbers, so that NumPy parses many ballots in one call.
_COLON, _OPEN, _CLOSE = -1, -2, -3
_NAME = re.compile(r"ALTERNATIVE NAME ([0-9]{1,15})")


def read_preflib(path: str | Path, encoding: str | None = None) -> Profile:
    """The file's ballots. Its alternative 1 is item 0. Raises InputError."""
    path = Path(path)
    with blamed_on(path):
        require_file(path)
        if not is_preflib(path):
            raise InputError(f"its name ends in none of {', '.join(PREFLIB_SUFFIXES)}")
        limit(path.stat().st_size, MAX_BYTES, "bytes")
        with decoded(path, ReadOptions(encoding=encoding or "UTF-8")) as text:
            return _profile(*_sections(text.read().removeprefix("\ufeff")), path.suffix.lower())


def preflib_ballots(
    path: Path, options: ReadOptions, ranks: bool | None, like: Ballots | None
) -> Ballots:
    """As a table of ballots is read. An option that would have no effect on the data is refused."""
    plain = ReadOptions(encoding=options.encoding, ignore_case=options.ignore_case)
    if options.weights or (like is None and (ranks or options != plain)):
        raise InputError("of the options for reading, a PrefLib file takes only --encoding")
    profile = read_preflib(path, options.encoding)
    if like is not None:
        if set(profile.items) != set(like.profile.items):
            raise InputError(f"{path}: its alternatives are not the data's items")
        order = [profile.items.index(item) for item in like.profile.items]
        profile = Profile.from_positions(
            profile.positions[:, order], like.profile.items, profile.counts
        )
    note = f"{profile.n:,} voters; each ballot is weighted by its count"
    return Ballots.of(profile, Dataset(profile.positions, (), False, notes=(note,)))


def _sections(text: str) -> tuple[dict[str, str], dict[int, str]]:
    """The metadata by key, and the ballots by line number."""
    header, lines = {}, {}
    for number, line in enumerate(map(str.strip, text.replace("\t", " ").split("\n")), 1):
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
    names, numbers, texts = _names(header, d), list(lines), list(lines.values())
    for number, line in lines.items():
        if not _BALLOT.fullmatch(line):
            raise InputError(f"line {number} is no ballot like '13: 1,{{4,3}},2': {line[:60]!r}")
        if suffix[1] == "s" and "{" in line and re.search(r"\{[^}]*,", line):
            raise InputError(f"line {number} has a tie, which a {suffix} file cannot hold")
    places, counts = np.full((len(lines), d), d, np.min_scalar_type(d)), []
    for part in row_blocks(len(lines), d, 1 << 16):
        counts += _fill(places[part], texts[part], numbers[part], names)
    if suffix[3] == "c" and places.max() == d:
        row, item = np.argwhere(places == d)[0]
        raise InputError(
            f"line {numbers[row]} leaves out {names[item]!r}, but {suffix} ballots rank all"
        )
    if "NUMBER VOTERS" in header and (voters := _declared(header, "NUMBER VOTERS")) != sum(counts):
        raise InputError(f"its header declares {voters:,} voters, but it holds {sum(counts):,}")
    return Profile.from_positions(places, names, np.array(counts))


def _declared(header: dict[str, str], key: str) -> int:
    if not re.fullmatch(_NUMBER, header.get(key, "")):
        raise InputError(f"its header needs a line '# {key}: ' with a whole number")
    return int(header[key])


def _names(header: dict[str, str], d: int) -> list[str]:
    """An alternative goes by its number if it has no name, and by both if it shares one."""
    names = {int(found[1]): name for key, name in header.items() if (found := _NAME.fullmatch(key))}
    if strangers := [number for number in names if not 1 <= number <= d]:
        raise InputError(f"it names alternative {strangers[0]}, but they run from 1 to {d}")
    given = [names.get(number) or str(number) for number in range(1, d + 1)]
    uses = Counter(given)
    return [name if uses[name] == 1 else f"{name} ({k})" for k, name in enumerate(given, 1)]


def _fill(places: Array, ballots: list[str], lines: list[int], names: list[str]) -> list[int]:
    """Writes each ballot's positions into its row of `places`, and returns the counts."""
    text = " ".join(ballots).replace(",", " ").replace(":", f" {_COLON} ")
    text = text.replace("{", f" {_OPEN} ").replace("}", f" {_CLOSE} ")
    tokens, d = np.fromstring(text, np.int64, sep=" "), len(names)
    colons, is_item = np.flatnonzero(tokens == _COLON), tokens >= 0
    is_item[colons - 1] = False
    items, seen = tokens[is_item] - 1, np.cumsum(is_item)
    rows = np.repeat(np.arange(len(ballots)), np.diff(seen[colons], append=len(items)))
    if (strangers := (items < 0) | (items >= d)).any():
        k = strangers.argmax()
        raise InputError(
            f"line {lines[rows[k]]} holds the unknown item {items[k] + 1}; they run from 1 to {d}"
        )
    in_tie = np.cumsum((tokens == _OPEN).astype(np.int8) - (tokens == _CLOSE)) > 0
    above = np.maximum.accumulate(np.where(in_tie & is_item, 0, seen - is_item))
    places[rows, items] = above[is_item] - seen[colons][rows]
    if (uses := np.bincount(rows * d + items, minlength=1)).max() > 1:
        row, item = divmod(int((uses > 1).argmax()), d)
        raise InputError(f"line {lines[row]} ranks the item {names[item]!r} twice")
    return list(tokens[colons - 1].tolist())
