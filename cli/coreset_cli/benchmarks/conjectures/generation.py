"""Draws the catalogue from the families."""

from __future__ import annotations

import random

from coreset_cli.benchmarks.conjectures.families import (
    chances,
    distances,
    excess,
    hierarchy,
    inequalities,
    operations,
)
from coreset_cli.benchmarks.conjectures.variation import Variant, Variation

_MODULES = (hierarchy, excess, operations, distances, inequalities, chances)


def catalogue(seed: int = 0) -> list[Variant]:
    """Distinct conjectures, as many from each family as its module's `FAMILIES` says."""
    variants: dict[str, Variant] = {}
    for module in _MODULES:
        for family, count in module.FAMILIES.items():
            name = family.__name__.replace("_", "-")
            generator, goal = random.Random(f"{seed} {name}"), len(variants) + count
            while len(variants) < goal:
                variant = family(Variation(name, generator))
                variants[variant.claim.id] = variant
    return list(variants.values())
