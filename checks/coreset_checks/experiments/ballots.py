"""A PrefLib file, read under the options that a table takes."""

from __future__ import annotations

from pathlib import Path

from coreset_theory.errors import InputError
from stable_coresets.io import ReadOptions
from stable_coresets.io.points.preflib import read_preflib
from stable_coresets.solvers.rankings.profile import Profile


def read_ballots(path: Path, options: ReadOptions) -> Profile:
    """Any option but the encoding is refused, since it would have no effect."""
    if options != ReadOptions(encoding=options.encoding):
        raise InputError("of the options for reading, a PrefLib file takes only --encoding")
    return read_preflib(path, None if options.encoding == "utf-8" else options.encoding)
