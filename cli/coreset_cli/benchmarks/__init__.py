"""Speed, measured beside a baseline in the same run. Each module of `areas` lists `BENCHMARKS`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Sequence

from coreset_cli.benchmarks import areas
from coreset_cli.benchmarks.measurement import Benchmark
from coreset_theory.errors import InputError


def find(names: Sequence[str] = ()) -> list[Benchmark]:
    """The benchmarks with these names or in these areas; all of them if none is named."""
    found: list[tuple[str, Benchmark]] = [
        (area.name, benchmark)
        for area in pkgutil.iter_modules(areas.__path__)
        for benchmark in importlib.import_module(f"{areas.__name__}.{area.name}").BENCHMARKS
    ]
    known = dict.fromkeys(name for area, benchmark in found for name in (area, benchmark.name))
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"no benchmark or area {unknown[0]!r}; there are {', '.join(known)}")
    return [each for area, each in found if not names or area in names or each.name in names]
