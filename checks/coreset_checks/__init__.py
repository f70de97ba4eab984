"""Decides whether statements about coresets hold: `check(my_claim).verdict`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_checks.running.checking import check, check_all
    from coreset_checks.tightening.search import tighten

__all__ = ["Result", "check", "check_all", "tighten"]
_HOMES = {
    "Result": "reporting.results",
    "check": "running.checking",
    "check_all": "running.checking",
    "tighten": "tightening.search",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts without z3."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
