"""The rules. Each module defines one, as `RULE`, and its docstring says why it is sound."""

from __future__ import annotations

import functools
import importlib
import pkgutil

from coreset_theory.proofs.context import Rule


@functools.cache
def rules() -> dict[str, Rule]:
    """Every rule, by the name of its module."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: importlib.import_module(f"{__name__}.{name}").RULE for name in names}
