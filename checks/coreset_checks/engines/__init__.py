"""The engines. Each module of this package defines one, as `ENGINE`."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result

_MODULES = (
    "proof.engine", "algebra", "search.engine", "exhaustive", "random_instances", "predicate",
    "probability.engine", "cited",
)  # fmt: skip


@dataclass(frozen=True)
class Engine:
    """Yields better and better results for claims of these forms. A lower rank takes precedence."""

    name: str
    rank: int
    forms: tuple[str, ...]
    run: Callable[[Task], Iterator[Result]]
    refutes: bool = True
    imports: tuple[str, ...] = ()
    """Slow modules, imported once before the first worker of this engine is forked."""


@functools.cache
def engines() -> list[Engine]:
    """Every engine, in order of precedence."""
    modules = (importlib.import_module(f"{__name__}.{name}") for name in _MODULES)
    return sorted((module.ENGINE for module in modules), key=lambda engine: engine.rank)
