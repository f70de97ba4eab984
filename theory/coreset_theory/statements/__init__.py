"""The ledger: one statement per file, in a folder per source."""

from __future__ import annotations

import importlib
import pkgutil
import re

from coreset_theory.claims.claim import Claim

_SOURCES = ("stable_coresets", "beyond", "fair_coresets", "standard", "sanity")


def ledger() -> list[Claim]:
    """Every statement, in the order of its source, with each proof step after its theorem."""
    modules = pkgutil.walk_packages(__path__, f"{__name__}.")
    names = (vars(importlib.import_module(module.name)) for module in modules)
    claims = {c.id: c for found in names for c in found.values() if isinstance(c, Claim)}

    def place(claim: Claim) -> tuple[object, ...]:
        folder = claim.function.__module__.split(".")[-2]
        number = re.search(r"\b(\w)\.(\d+)|\d+", claim.source)
        rank = _SOURCES.index(folder) if folder in _SOURCES else len(_SOURCES)
        own = (rank, folder, number[0] if number else "~", claim.id)
        return place(claims[claim.step_of]) + own if claim.step_of else own

    return sorted(claims.values(), key=place)
